"""The languages in which one compiled program can hold many missteps."""

from judge.languages.mutating.cpp_sites import CPP
from judge.languages.mutating.java_sites import JAVA

SWITCHES = {"cpp": CPP, "java": JAVA}
