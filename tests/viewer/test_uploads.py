import pytest
from playwright.sync_api import expect

from tests.services import ServiceProcess
from tests.viewer.reader import forgive


@pytest.fixture(scope="module")
def service():
    with ServiceProcess("--memory") as service:
        yield service


def test_a_file_in_a_code_page_is_refused_and_one_in_a_utf_keeps_its_name(service, open_page):
    page = open_page()
    page.goto(service.link)
    page.get_by_role("combobox", name="Fight").select_option(label="My own characters")
    first = page.get_by_role("group", name="First character")

    def upload(encoding):
        saved = "sheet: {st: 10, dx: 10, ht: 10}\nname: Hélène".encode(encoding)
        file = {"name": f"{encoding}.yaml", "mimeType": "text/yaml", "buffer": saved}
        first.get_by_label("Or upload a file").set_input_files(file)

    upload("cp1252")
    expect(first.get_by_role("alert")).to_contain_text("Line 2: this is not UTF-8")
    forgive(page, "400")
    upload("utf-16")
    expect(first).to_contain_text("Hélène, under the 3d6 rules")
