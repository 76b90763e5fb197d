"""The check that every page must pass: axe-core, 48 px targets, and nothing wider than the screen."""

from axe_playwright_python.base import AXE_SCRIPT

VIOLATIONS = """async () => {
  const found = await axe.run({ resultTypes: ["violations"], rules: { "target-size": { enabled: true } } });
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
SMALL_TARGETS = """() => [...document.querySelectorAll('button, .button, nav a, select, input, summary')]
  .map(each => each.closest('label') ?? each).filter(each => each.checkVisibility() && !each.closest('#seats'))
  .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 48).map(each => each.outerHTML)"""
WIDTH_AND_MOTION = "() => [document.documentElement.scrollWidth, document.getAnimations().length]"


def audit(page):
    """Check the page as it stands, light on a phone and dark on a laptop. It is left as the laptop's."""
    page.wait_for_load_state()
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for scheme, width in (("light", 360), ("dark", 1366)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.set_viewport_size({"width": width, "height": 768})
        found = page.evaluate(VIOLATIONS) + page.evaluate(SMALL_TARGETS)
        assert not found, "\n".join([f"{page.url}, {scheme}:", *found])
        found = page.evaluate(WIDTH_AND_MOTION)
        assert found == [width, 0], f"{page.url} is {found[0]} px wide, not {width}, or has {found[1]} animations"
