from playwright.sync_api import expect


def test_the_api_docs_render_with_no_internet(browser, live):
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith((live.url, "data:")) or faults.append(sent.url))
        page.goto(f"{live.url}/docs")
        page.get_by_text("/v1/cp/presets").first.click()
        expect(page.get_by_role("heading", name="Handhold").first).to_be_visible()
        expect(page.get_by_role("button", name="Try it out")).to_be_visible()
    assert faults == []
