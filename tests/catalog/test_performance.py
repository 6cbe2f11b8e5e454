from agent_mechanics.catalog.content import Content
from agent_mechanics.catalog.performance import Start, load_performance
from agent_mechanics.content import content_root


def test_the_readme_repeats_the_recorded_figures():
    recorded = load_performance(Content())
    start, readme = recorded.start, (content_root() / "README.md").read_text()
    assert f"in {start.site_cold / start.baseline_cold:.2f} of the time" in readme
    assert f"in {start.site_warm / start.baseline_warm:.2f} on a later visit" in readme
    assert f"transfers {max(recorded.weight.kilobytes.values())} KB" in readme


def test_a_start_just_over_its_target_is_a_miss():
    start = Start(baseline_cold=10, site_cold=6.9, baseline_warm=10, site_warm=4.6)
    cold, warm, *_ = load_performance(Content()).model_copy(update={"start": start}).rows()
    assert (cold.met, warm.met) == (True, False)
