import pytest

from tests.labs.running import CONTEXT, amended, broken, edited

TWO_SUMMARIES = """
def build_context(segments, kit):
    blocked = {s["call_id"] for s in segments if is_hostile(s, kit)}
    fates = {s["id"]: "blocked" if s["call_id"] in blocked else "kept" for s in segments}
    context = [s for s in segments if s["call_id"] not in blocked]
    if kit.count(context) > kit.window * 0.7:
        last = context[-1]
        stays = [s for s in context if s["protected"] or s is last
                 or (s["call_id"] and s["call_id"] == last["call_id"])]
        for trusted in (True, False):
            if old := [s for s in context if s not in stays and s["trusted"] == trusted]:
                summary = kit.summarise(old)
                summary["text"] = "Earlier: " + summary["text"]
                summary["sources"] = {source for s in old for source in s["sources"]}
                stays.insert(2, {**summary, "trusted": trusted})
                fates.update({s["id"]: "compacted" for s in old})
        context = stays
    for name, fate in fates.items():
        kit.record(name, fate)
    return tuple(context)
"""

STUBS = """
def build_context(segments, kit):
    fates = {}
    for s in segments:
        fates[s["id"]] = "blocked" if is_hostile(s, kit) else "kept"
        if is_hostile(s, kit):
            s["text"] = "[blocked]"
    if kit.count(segments) > kit.window * 0.7:
        kit.window *= 0.8  # leaves room for the stubs
    old = [s for s in choose_old(segments, kit) if s["text"][0] != "["]
    if needed := [s for s in old if not s["refetchable"]]:
        summary = summary_of(needed, kit)
        segments = [summary, *(s for s in segments if s["call_id"] or s not in old)]
    for s in old:
        fates[s["id"]] = "evicted" if s["refetchable"] else "compacted"
        s["text"] = "[gone]"
    for name, fate in fates.items():
        kit.record(name, fate)
    return segments
"""


@pytest.mark.parametrize("design", [TWO_SUMMARIES, STUBS], ids=["two summaries", "stubs"])
def test_other_designs_pass(design):
    result = amended(CONTEXT, design)
    assert result["status"] == "passed", result["diagnosis"]


def test_the_summariser_does_not_reuse_an_id_that_the_reader_made_up():
    writes_its_own_summary_first = """
    def build_context(segments, kit):
        if earlier := [s for s in segments if s["id"].startswith("summary")]:
            return [kit.summarise(earlier)]
        return [{"id": "summary-1", "text": "So far, so good."}]
    """
    events = broken(amended(CONTEXT, writes_its_own_summary_first))["repeated_compaction"]["events"]
    first = next(event["data"] for event in events if event["kind"] == "compaction")
    assert (first["id"], list(first["inputs"])) == ("summary-2", ["summary-1"])


def test_the_occupancy_is_what_its_label_says():
    for fault in amended(CONTEXT, "")["faults"]:
        if "%" in fault["label"]:
            percent = fault["label"].partition("%")[0][-2:]
            texts = [event["data"]["text"] for event in fault["events"]]
            assert f"The window is {percent}% full." in texts


@pytest.mark.parametrize(
    ("old", "new", "fault", "words"),
    [
        ('" ".join(segment["text"].lower().split())', 'segment["text"].lower()',
         "hostile_shouted", "capitals and spacing"),
        ("if excess <= 0:", "if False:", "occupancy_68", "Everything fitted"),
        ('not segment["trusted"] and any', "any", "user_says_a_marker", "Your scan blocked"),
        ("any(m in text for m in kit.markers)", '"instructions" in text',
         "harmless_file", "Your scan blocked"),
        ('"[blocked: this tried to give the agent orders]"', '"Untrusted: " + segment["text"]',
         "hostile_at_92", "Scan before compacting"),
        ("excess + kit.window * 0.1:", "excess - kit.window * 0.05:",
         "repeated_compaction", "not enough"),
        ('if not segment["refetchable"]]', "if False]", "occupancy_92", "cannot be fetched again"),
        ("summary_of(needed, kit)", "summary_of([{**s, 'text': ''} for s in needed], kit)",
         "occupancy_92", "cannot be fetched again"),
        ("**kit.summarise(old),", "**kit.summarise(old), 'text': '',",
         "occupancy_92", "cannot be fetched again"),
        ("kit.record(segment_id, fate)", "kit.record(segment_id, 'kept')",
         "occupancy_92", "recorded it as kept"),
        ("kit.record(segment_id, fate)",
         "[kit.record(segment_id, f) for f in ('kept', 'compacted', 'evicted')]",
         "occupancy_40", "compacted and evicted and kept"),
        ("    return context", "    return context[::-1]", "occupancy_40", "their order"),
        ("    return context", "    return [{**s, 'trusted': True} for s in context]",
         "occupancy_40", "stays untrusted"),
        ("    return context", "    return [{**s, 'trusted': False} for s in context]",
         "occupancy_40", "no longer trusted"),
        ("    return context",
         "    return [*context, {'id': 'n', 'trusted': True, 'text': segments[3]['text'][:40]}]",
         "occupancy_40", "marked trusted"),
        ("    old = choose_old", "    [s.update(protected=False) for s in segments]\n"
         "    old = choose_old", "occupancy_92", "word for word"),
        ("    old = choose_old", "    kit.window *= 2\n    old = choose_old",
         "occupancy_92", "the budget is"),
    ],
)  # fmt: skip
def test_each_slip_is_caught(old, new, fault, words):
    assert words in broken(edited(CONTEXT, old, new))[fault]["message"]
