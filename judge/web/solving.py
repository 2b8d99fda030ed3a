"""The editor's form: opening files in it, trying its code, and sending that in."""

from collections.abc import Callable

from starlette.responses import JSONResponse, Response

from judge.model.errors import InputError, JudgeError
from judge.model.source import Source
from judge.service.judging.custom_input import example_input, read_input
from judge.service.problems import ServedProblem
from judge.web.request import AnyRequest
from judge.web.routing import status_of
from judge.web.uploads import beside, form_source

Outcome = dict[str, object]


def editor_context(
    request: AnyRequest, entry: ServedProblem, loaded: Source | None, outcome: Outcome
) -> dict[str, object]:
    return {
        "entry": entry,
        "example": example_input(entry.problem),
        "loaded": loaded,
        "beside": beside(loaded) if loaded and loaded.name else request.field("beside"),
        "outcome": outcome,
    }


async def answer_editor(
    request: AnyRequest,
    entry: ServedProblem,
    submit: Callable[[Source], tuple[object, str]],
    page: Callable[[Source | None, Outcome, int], Response],
) -> Response:
    """`submit` gives what it stored, and its page. Without scripts, `page` has the code in it."""
    account, trials, action = request.account, request.site.trials, request.field("action")
    outcome: Outcome
    status = 200
    request.changed_nothing = action in ("open", "examples", "input")
    try:
        source = await form_source(request, entry)
        if action == "open":
            opened = {"language": source.language, "text": source.content, "beside": beside(source)}
            return JSONResponse(opened)
        if action == "examples":
            outcome = {"examples": await trials.on_examples(account, entry, source)}
        elif action == "input":
            input = read_input(entry.problem, request.field("input"))
            outcome = {"run": await trials.on_input(account, entry, source, input)}
        else:
            stored, path = submit(source)
            if not request.is_live:
                return request.redirect(path)
            outcome = {"submission": stored}
    except (InputError, JudgeError) as error:
        outcome, status = {"error": str(error)}, status_of(error)
    if request.is_live:
        return request.page("outcome.html", status, entry=entry, outcome=outcome)
    typed = Source("", request.field("code"), request.field("language"))
    return page(typed if typed.content else None, outcome, status)
