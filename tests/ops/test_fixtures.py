"""Other tests trust these helpers to notice things, so they are shown to."""

from contextlib import closing

import pytest

from tests.support.browser import HOST, Devices
from tests.support.postgres import sql


def test_devices_report_page_errors_and_policy_violations(chromium):
    with closing(Devices(chromium)) as devices:
        page = devices.phone()
        page.route(
            "**",
            lambda route: route.fulfill(
                content_type="text/html",
                headers={"Content-Security-Policy": "style-src 'none'"},
                body="<style>p {}</style><script>throw new Error('planted')</script>",
            ),
        )
        page.goto(f"http://{HOST}/")
        assert page.evaluate("isSecureContext") is False
        page.evaluate("reportViolation('last')")
    problems = "\n".join(devices.problems)
    assert "planted" in problems
    assert "style-src" in problems


@pytest.mark.chaos
def test_a_cluster_recovers_from_a_crash_and_can_be_rolled_back(cluster):
    url = cluster.create_database()
    sql(url, "CREATE TABLE marks AS SELECT 1 AS mark")
    with cluster.copy() as earlier:
        sql(url, "INSERT INTO marks VALUES (2)")
        cluster.crash()
        cluster.start()
        assert "automatic recovery in progress" in cluster.output
        assert len(sql(url, "TABLE marks")) == 2
        cluster.roll_back_to(earlier)
    assert len(sql(url, "TABLE marks")) == 1
