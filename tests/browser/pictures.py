"""Whether pictures are really on the screen: a screenshot with them must differ from one without."""

_HIDE = """async () => {
    const ends = ({ effect }) => effect.getComputedTiming().endTime < Infinity;
    await Promise.allSettled(document.getAnimations().filter(ends).map((each) => each.finished));
    const pictures = document.querySelectorAll("svg:is(.card, .die, .cup, .icon, .logo)");
    window.inSight = [...pictures].filter((svg) => {
        const { x, y, width, height } = svg.getBoundingClientRect();
        const onTop = svg.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        return onTop && svg.checkVisibility({ opacityProperty: true });
    });
    for (const svg of inSight) for (const part of svg.children) part.style.visibility = "hidden";
}"""

_SHOW = """() => {
    for (const svg of inSight) for (const part of svg.children) part.removeAttribute("style");
}"""

_COMPARE = """async (shots) => {
    const [without, drawn] = await Promise.all(shots.map(async (shot) => {
        const image = Object.assign(new Image(), { src: `data:image/png;base64,${shot}` });
        await image.decode();
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        return canvas;
    }));
    return inSight.filter((svg) => svg.isConnected).map((svg) => {
        const { x, y, width, height } = svg.getBoundingClientRect();
        const [a, b] = [without, drawn].map((canvas) => canvas.getImageData(x, y, width, height).data);
        return [svg.classList[0], a.some((value, index) => value !== b[index]), svg.outerHTML.slice(0, 200)];
    });
}"""


def kinds_drawn(evaluate, screenshot):
    """The kinds of picture in sight, such as "card". A blank one fails. `screenshot` gives base64."""
    evaluate(_HIDE)
    without = screenshot()
    evaluate(_SHOW)
    pictures = evaluate(_COMPARE, [without, screenshot()])
    blank = [markup for _, drawn, markup in pictures if not drawn]
    assert not blank, f"Blank pictures: {blank}"
    return {kind for kind, _, _ in pictures}
