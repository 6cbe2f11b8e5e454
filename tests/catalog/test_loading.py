import pytest

from agent_mechanics.catalog.loading import DataError, load_data, load_page


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("- id: a\n  cite: [x]\n  cite: [y]\n", "line 3 repeats cite"),
        ("- read: 2026-13-01\n", r"month must be in 1\.\.12"),
    ],
)
def test_yaml_that_loses_or_garbles_a_fact_is_refused_by_name(tmp_path, text, complaint):
    path = tmp_path / "one.yml"
    path.write_text(text)
    with pytest.raises(DataError, match=rf"one\.yml: .*{complaint}"):
        load_data(path, list[dict])


def test_a_repeated_key_in_front_matter_is_given_by_its_line_in_the_page(tmp_path):
    path = tmp_path / "page.md"
    path.write_text("---\ntitle: A\ntitle: B\n---\n")
    with pytest.raises(DataError, match=r"page\.md: .*line 3 repeats title"):
        load_page(path, dict)


def test_a_key_may_override_one_that_is_merged_in(tmp_path):
    path = tmp_path / "one.yml"
    path.write_text("- &first {path: a, lines: 1}\n- {<<: *first, lines: 2}\n")
    assert load_data(path, list[dict])[1] == {"path": "a", "lines": 2}
