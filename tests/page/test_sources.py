"""The modules of a page share one scope once they are joined, so the browser would not notice a missing import."""

import re

import pytest

from tests.support.outside import ROOT

WEB = ROOT / "solver" / "fcsolve" / "web"
SOURCES = {path: path.read_text(encoding="utf-8") for path in WEB.rglob("*.js")}
DECLARED = r"(?:const|let|class|(?:async )?function) (\w+)"
EXPORTS = {path: set(re.findall(rf"^export {DECLARED}", text, re.MULTILINE)) for path, text in SOURCES.items()}


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.relative_to(WEB).as_posix())
def test_a_module_imports_just_what_it_uses(path):
    imported = set()
    for names, other in re.findall(r'^import \{ (.+) \} from "(.+)";', SOURCES[path], re.MULTILINE):
        assert set(names.split(", ")) <= EXPORTS[(path.parent / other).resolve()]
        imported |= set(names.split(", "))
    code = re.sub(r'^import .*|"[^"\n]*"|// .*', "", SOURCES[path], flags=re.MULTILINE).replace("...", " ")
    used = set(re.findall(r"(?<![\w.])[A-Za-z_]+", code))
    # Only a call or a constant's name is sure to be no local variable or property.
    sure = {name for name in used if name.isupper() or re.search(rf"[^\s.]\s?(?<![\w.]){name}\(", code)}
    assert imported <= used
    assert (sure & set().union(*EXPORTS.values())) - set(re.findall(DECLARED, code)) <= imported
