"""Every kind of page, in both themes and at both widths, with and without JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import axe_violations, sideways_overflow
from tests.browser.workbench import save_data

KINDS = """
    ./ map/ routes/recovery/ failures/ failures/duplicate-side-effect/ chapters/
    chapters/what-an-agent-is/ labs/ labs/05-graph-ownership/ systems/ systems/codex/ compare/
    evidence/codex/kill-resume/ probes/ doctor/ skill/ harness/ glossary/ your-work/
    references/ performance/ install/
"""
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1440, "height": 900}


@pytest.mark.parametrize("address", KINDS.split())
def test_a_page_is_accessible_and_stays_on_its_own_origin(new_page, site_url, address):
    page = new_page(viewport=DESKTOP)
    save_data(page)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
    page.goto(site_url + address)
    assert axe_violations(page) == []
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE)
    assert (axe_violations(page), sideways_overflow(page)) == ([], 0)
    assert complaints == []
    assert [url for url in requests if not url.startswith(site_url) or "/runtime/" in url] == []


def test_without_javascript_pages_read_and_downloads_work(new_page, site_url):
    page = new_page(java_script_enabled=False, viewport=PHONE)
    page.goto(site_url + "chapters/session-recovery/")
    expect(page.locator("[data-side=off] .status")).to_have_text("violated")
    expect(page.locator("[data-side=on] .timeline li").first).to_be_visible()
    expect(page.get_by_role("button", name="Run")).to_have_count(0)

    page.get_by_text("Menu", exact=True).click()
    page.get_by_role("link", name="Labs Repair one").click()
    page.locator("main a[href$='02-tool-gate/']").first.click()
    expect(page.locator("[data-code]")).to_contain_text("def ")
    with page.expect_download() as download:
        page.get_by_role("link", name="Exercise", exact=True).click()
    assert download.value.suggested_filename == "02-tool-gate-exercise.py"


def test_the_map_leads_from_a_mechanism_to_its_failures(new_page, site_url):
    page = new_page(viewport=DESKTOP)
    page.goto(site_url + "map/")
    mechanism = page.locator(".roomy [data-mechanism=session-recovery]")
    mechanism.hover()
    expect(page.locator("[data-preview]")).to_contain_text("Prevents")
    mechanism.click()
    page.locator(":target a[href$='duplicate-side-effect/']").click()
    expect(page).to_have_url(site_url + "failures/duplicate-side-effect/")


def test_search_finds_a_page_and_treats_the_query_as_text(page, site_url):
    page.goto(site_url + "map/")
    page.get_by_role("button", name="Search the site").click()
    box = page.get_by_role("searchbox", name="Search the site")
    box.fill("<zzqx>")
    expect(page.locator("dialog [role=status]")).to_have_text("No pages match.")
    box.fill("worktrees")
    expect(page.locator("dialog li").first).to_contain_text("orktree")
    box.press("Enter")
    page.wait_for_url(site_url + "chapters/worktrees/**")


def test_a_title_leads_to_the_top_of_its_page(page, site_url):
    page.goto(site_url + "map/")
    page.get_by_role("button", name="Search the site").click()
    page.get_by_role("searchbox", name="Search the site").fill("session recovery")
    first = page.locator("dialog li a").first
    expect(first).to_have_attribute("href", site_url + "chapters/session-recovery/")


@pytest.mark.parametrize("route", ["stopping", "context", "permissions", "recovery", "graph"])
def test_a_route_can_be_followed_through_its_lab_to_your_own_agent(new_page, site_url, route):
    page = new_page(java_script_enabled=False, viewport=PHONE)
    page.goto(f"{site_url}routes/{route}/")
    page.locator("#read-the-mechanisms ~ .cards .card-title").first.click()
    visited = []
    while "/routes/" not in page.url:
        visited.append(page.url.removeprefix(site_url).partition("/")[0])
        page.locator(".onward .card", has_text=f"{route} route").get_by_role("link").click()
    assert visited[-2:] == ["chapters", "labs"]
    assert page.url == f"{site_url}routes/{route}/#what-real-systems-do"
    expect(page.locator("#check-your-own-agent ~ .highlight")).to_contain_text("--only")


def test_on_a_phone_the_menu_closes_and_code_can_be_copied(new_page, site_url):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    page.goto(site_url + "install/")
    expect(page.get_by_role("button", name="Copy")).to_have_css("opacity", "1")
    page.get_by_text("Menu", exact=True).tap()
    route = page.get_by_role("link", name="Recovery")
    expect(route).to_be_visible()
    assert axe_violations(page) == []
    page.touchscreen.tap(5, 730)
    expect(route).to_be_hidden()


def test_the_theme_and_the_reading_progress_are_remembered(page, site_url):
    save_data(page)
    page.goto(site_url + "chapters/what-an-agent-is/")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.locator("[data-onward]").first.click()
    page.wait_for_url(site_url + "chapters/agent-loop/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 23, 27)")
    page.goto(site_url)
    offer = page.locator("[data-continue] a")
    expect(offer).to_have_attribute("href", site_url + "chapters/agent-loop/")


def test_a_term_is_explained_on_hover_and_on_focus(page, site_url):
    page.goto(site_url + "routes/context/")
    term, tip = page.locator("a.term").first, page.get_by_role("tooltip")
    term.hover()
    definition = tip.inner_text()
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()
    term.focus()
    expect(tip).to_be_visible()
    term.press("Enter")
    expect(page.locator("dt:target + dd")).to_contain_text(definition)


def test_a_wrong_address_leads_back_into_the_site(new_page, site_url):
    page = new_page(viewport=PHONE, color_scheme="dark")
    assert page.goto(site_url + "chapters/no-such/page").status == 404
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 23, 27)")
    assert (axe_violations(page), sideways_overflow(page)) == ([], 0)
    page.get_by_role("link", name="Labs").click()
    expect(page).to_have_url(site_url + "labs/")


def test_a_wordy_table_stacks_its_rows_on_a_phone(new_page, site_url):
    page = new_page(viewport=PHONE)
    page.goto(site_url + "references/")
    meaning = page.locator("td[data-label=Means]").first
    assert meaning.bounding_box()["width"] > 300
    page.set_viewport_size(DESKTOP)
    expect(meaning).to_have_css("display", "table-cell")


def test_a_long_signature_has_one_parameter_to_a_line(page, site_url):
    page.goto(site_url + "harness/")
    signature = page.locator("[id='agent_mechanics.harness.assembly.assemble'] code")
    assert signature.inner_text().splitlines()[1:] == [
        "    ports: Ports,",
        "    settings: Settings,",
        "    mechanisms: Collection[str]",
        ") -> Agent",
    ]
    expect(page.locator("button.copy")).to_have_count(page.locator(".highlight pre").count())
