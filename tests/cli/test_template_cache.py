import tempfile

import jinja2

from opgen.template_cache import template_cache


def test_a_changed_template_or_a_damaged_entry_is_compiled_again(tmp_path, monkeypatch):
    def render(text):
        environment = jinja2.Environment(loader=jinja2.DictLoader({"t": text}), bytecode_cache=template_cache())
        return environment.get_template("t").render()

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert [render("{{ 1 + 1 }}"), render("{{ 1 + 2 }}")] == ["2", "3"]
    (entry,) = tmp_path.glob("*/opgen-*")
    entry.write_bytes(entry.read_bytes()[:30])
    assert render("{{ 1 + 2 }}") == "3"

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert render("{{ 1 + 3 }}") == "4"
