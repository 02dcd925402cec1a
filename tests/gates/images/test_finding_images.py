import subprocess
import sys
from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.gates import images
from support.art import context, grade, learn, save


def rules(result):
    return [finding.rule for finding in result.findings]


@pytest.mark.parametrize(
    "text",
    [
        '![A map](img/a.png "Title")',
        "[![A map](img/a.png)](https://example.org)",
        "![A map][m]\n\n[m]: img/a.png",
        '<img alt="A map"\n  src="img/a.png">',
        "<IMG data-src=b.png SRC=img/a.png ALT=Map />",
        "<figure><img src='img/a.png' alt=''></figure>",
        '<img srcset="img/a.png 1x, img/b.png 2x" alt="A map">',
        '<picture><source srcset="img/a.png" type="image/png"></picture>',
        '<Image src="img/a.png" alt={caption} />',
        '{{< figure src="img/a.png" caption="A map" >}}',
        "---\ncover: img/a.png\n---\nText",
        "---\ncover:\n  image: img/a.png\n  alt: Not b.png\n---\nText",
        '+++\nimages = ["img/a.png"]\n+++\nText',
        "---\r\nfeatured-image: 'img/a.png'\r\nhero: false\r\n---\r\nText",
    ],
)
def test_every_way_to_show_an_image_is_found_and_quoted(text):
    [finding] = grade(text).findings
    assert (finding.rule, finding.needs_person, finding.points) == ("missing-image", "image", 0)
    assert text[finding.start : finding.end] == finding.quote
    assert finding.why == "img/a.png does not exist."
    save("img/a.png")
    assert grade(text).status == "passed"


@pytest.mark.parametrize(
    "text", ["`![a](a.png)`", "```\n<img src=a.png>\n```", "<!-- ![a](a.png) -->", "[a](a.png)"]
)
def test_what_a_reader_does_not_see_as_an_image_is_not_one(text):
    assert grade(text).status == "skipped"


def test_a_wiki_embed_is_read_if_it_is_there_and_otherwise_not_checked():
    text = "![[my map.png|300]] ![[Another note]] `![[b.png]]`"
    [gap] = grade(text).unchecked
    assert gap.startswith("my map.png: ")
    Path("my map.png").write_text("no")
    [finding] = grade(text).findings
    assert (finding.rule, finding.quote) == ("corrupt-image", "![[my map.png|300]]")


@pytest.mark.parametrize("text", ["![](a.png)", "<img src=a.png>", '{{< figure src="a.png" >}}'])
def test_missing_alt_text_is_a_finding(text):
    save("a.png")
    assert rules(grade(text)) == ["missing-alt"]


@pytest.mark.parametrize("path", ["my%20map.png", "<my map.png>", "my%20map.png?v=2#top"])
def test_a_path_is_read_as_a_url_from_the_article_s_folder(path):
    save("posts/my map.png")
    assert grade(f"![Map]({path})", path="posts/post.md").status == "passed"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("![a](https://example.org/a.png)", "remote"),
        ("![a](data:image/png;base64,AAAA)", "embedded"),
        ("![a](/img/a.png)", "site_root"),
        ("![a]({{ site.baseurl }}/a.png)", "site_root"),
        ("<img alt=a src={logo} />", "template"),
        ('{{image "talks/a.jpg" 800}}', "template"),
        ("![a](logo.svg)", "SVG"),
        ("![a](pointer.png)", "LFS"),
    ],
)
def test_what_cannot_be_looked_at_is_listed_and_neither_passes_nor_fails(text, reason):
    Path("logo.svg").write_text("<svg/>")
    Path("pointer.png").write_text("version https://git-lfs.github.com/spec/v1\n")
    result = grade(text)
    assert (result.status, result.findings) == ("skipped", [])
    assert reason in result.unchecked[0]


@pytest.mark.parametrize(
    "path", ["/a.png", "{{ site.baseurl }}/a.png", "{{ '/a.png' | relative_url }}"]
)
def test_site_paths_start_from_the_site_root(path):
    text, policy = f'<img src="{path}" alt="Map">', {"site_root": "static"}
    assert rules(grade(text, policy)) == ["missing-image"]
    save("static/a.png")
    assert grade(text, policy).status == "passed"


@pytest.mark.parametrize("path", ["../private.png", "link.png", "/../private.png"])
def test_nothing_outside_the_workspace_is_read(path):
    private = save("private.png").resolve()
    Path("site").mkdir()
    Path("site/link.png").symlink_to(private)
    result = grade(f"![a]({path})", {"site_root": "."}, "site/post.md", root="site")
    assert result.unchecked == [f"{path}: it is outside the workspace"]


def test_an_article_outside_the_workspace_may_use_its_own_folder():
    save("elsewhere/a.png")
    assert grade("![a](a.png)", path="elsewhere/post.md", root="site").status == "passed"


@pytest.mark.parametrize("path", ["", ".", "a%00b.png", "x" * 5000 + ".png", "loop.png"])
def test_a_path_that_names_no_file_is_missing_and_no_crash(path):
    Path("loop.png").symlink_to("loop.png")
    assert rules(grade(f"![a]({path})")) == ["missing-image"]
    assert images.inputs(Draft(f"![a]({path})"), context().workspace)


def test_a_waived_finding_does_not_fail_the_gate():
    assert grade("![a](gone.png)", waived=lambda draft, finding: True).status == "passed"


def test_the_inputs_are_the_images_and_the_house_art():
    art = learn(count=2)
    found = images.inputs(Draft("![a](gone.png) ![b](//example.org/b.png)"), context().workspace)
    assert found == [Path("gone.png").resolve(), art.file, *art.references]


def test_an_article_without_images_loads_no_image_library():
    Path("post.md").write_text("Words only.")
    code = (
        "import copydesk, sys; copydesk.check('post.md'); print({'PIL', 'numpy'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("alt", ["image", "A photo", "IMG_2041", "a.png", "Screenshot 2024-05-01"])
def test_alt_text_that_says_nothing_goes_to_a_person(alt):
    save("a.png")
    [finding] = grade(f"![{alt}](a.png)").findings
    assert (finding.rule, finding.needs_person) == ("vague-alt", "image")
    assert not grade("![A photo of the weir](a.png)").findings
