"""Links, translations and the manual's size."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from support.pages import PAGES, ROOT, anchors, blocks, links

pytestmark = pytest.mark.quick

# The tests use no network, so outside links are only held to this list.
OUTSIDE_LINKS = {"https://gitcode.com/cann/ops-nn"}


def leads_nowhere(page, link):
    parts = urlsplit(link)
    if parts.scheme:
        return link not in OUTSIDE_LINKS
    target = page.parent / unquote(parts.path) if parts.path else page
    return not target.exists() or (parts.fragment and unquote(parts.fragment) not in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [link for link in links(page) if leads_nowhere(page, link)] == []


@pytest.mark.parametrize("link", ["docs/nowhere.md", "docs/spec.md#nowhere", "#nowhere", "https://example.org"])
def test_a_broken_link_is_noticed(link):
    assert leads_nowhere(ROOT / "README.md", link)


def test_a_readme_leads_to_every_page():
    reached = {ROOT / urlsplit(link).path for readme in ROOT.glob("README*.md") for link in links(readme)}
    assert set(PAGES) <= reached


def test_the_pages_that_the_code_names_exist():
    files = (path for folder in ("src", "benchmarks", "specs") for path in (ROOT / folder).rglob("*"))
    texts = (path.read_text("utf-8") for path in files if path.suffix in (".py", ".h", ".cpp", ".json", ".yaml"))
    named = {name for text in texts for name in re.findall(r"(?<![\w/])docs/([a-z-]+\.md)", text)}
    assert named and named <= {page.name for page in PAGES}


def test_the_files_that_the_architecture_names_exist():
    named = set(
        re.findall(r"`([\w/*.]+(?:\.py|\.j2|\.h|\.cpp|\.json|/))`", (ROOT / "docs/architecture.md").read_text())
    )
    folders = [ROOT / "src/opgen", ROOT / "templates"]
    missing = [
        name for name in named if not any(ROOT.glob(name)) and not any(any(each.rglob(name)) for each in folders)
    ]
    assert len(named) > 40 and missing == []


@pytest.mark.parametrize("page", ["README", "docs/tutorial"])
def test_the_chinese_page_has_the_same_code_as_the_english_one(page):
    def code(name):
        return [(language, re.sub(r" {2,}# .*", "", text)) for language, text in blocks(name)]

    assert code(f"{page}.zh.md") == code(f"{page}.md")


def test_the_english_prose_stays_under_16000_words():
    texts = (page.read_text("utf-8") for page in PAGES if ".zh" not in page.suffixes)
    prose = (re.sub(r"<!-- \[\[\[cog.*?\[\[\[end\]\]\] -->", "", text, flags=re.S) for text in texts)
    assert sum(len(text.split()) for text in prose) < 16_000
