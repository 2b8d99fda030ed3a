"""A program of testlib or CMS as one that follows ICPC's protocol."""

from msgspec.structs import replace

from judge.exchange.icpc.shipping import shipped_text
from judge.languages import registry
from judge.model.source import Source
from judge.problem.problem import JuryProgram

_HEADER = "judge_adapter.h"


def adapted(program: JuryProgram, role: str, keeps_credit: bool = False) -> Source | None:
    """None if it cannot be. Without `keeps_credit`, less than full credit is a rejection."""
    source = program.source
    if program.protocol == "icpc":
        return source
    if role == "validator" and source.language == registry.HOST_LANGUAGE:
        held = f"SOURCE = {source.content!r}"
        return replace(
            source, content=shipped_text("adapt_validator.py").replace('SOURCE = ""', held)
        )
    if not registry.named(source.language).links_units:
        return None
    facts = {
        "IS_VALIDATOR": int(role == "validator"),
        "IS_INTERACTOR": int(role == "interactor"),
        "IS_CMS": int(program.protocol == "cms"),
        "KEEPS_CREDIT": int(keeps_credit),
        "OUT_OF": program.out_of or 0,
    }
    header = "".join(f"#define JUDGE_{name} {value}\n" for name, value in facts.items())
    return replace(
        source,
        content=f'{source.content}\n#include "{_HEADER}"\n',
        companions=(*source.companions, (_HEADER, header + shipped_text("adapter.h"))),
    )
