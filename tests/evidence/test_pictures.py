import io
from pathlib import Path

import pytest
from PIL import Image, ImageCms

from copydesk.evidence.pictures import open_picture, thumbnail
from copydesk.policy.images import ImagesPolicy
from support.art import drawn, grade, learn, save


def opened(name):
    return open_picture(Path(name), ImagesPolicy()).image


def on_its_side():
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (400, 200), "red").save("a.jpg", exif=exif)


def test_a_photo_taken_on_its_side_is_turned_upright():
    on_its_side()
    assert opened("a.jpg").size == (200, 400)


def test_a_thumbnail_is_small_and_carries_no_metadata():
    on_its_side()
    small = Image.open(io.BytesIO(thumbnail("a.jpg", 100)))
    assert (small.size, dict(small.getexif())) == ((50, 100), {})


@pytest.mark.parametrize(
    ("name", "image", "seen"),
    [
        ("clear.png", Image.new("RGBA", (9, 9), (0, 0, 0, 0)), (255, 255, 255)),
        ("grey.png", Image.new("LA", (9, 9), (0, 127)), (128, 128, 128)),
        ("deep.png", Image.new("I;16", (9, 9), 128 * 257), (128, 128, 128)),
        ("print.jpg", Image.new("CMYK", (9, 9), (0, 255, 255, 0)), (255, 0, 0)),
    ],
)
def test_any_colour_mode_is_seen_as_on_a_white_page(name, image, seen):
    image.save(name)
    assert opened(name).getpixel((4, 4)) == pytest.approx(seen, abs=2)


def test_an_animation_is_judged_by_its_first_frame_and_says_so():
    learn()
    later = [drawn("photographic", 1)]
    drawn("outlined", 20).save("a.webp", save_all=True, append_images=later, lossless=True)
    result = grade("![a](a.webp)")
    assert (result.status, result.unchecked) == ("passed", ["a.webp: the frames after the first"])


@pytest.mark.parametrize("keep", [0, 20, 900])
def test_a_file_that_is_cut_short_is_corrupt(keep):
    file = save("a.png")
    file.write_bytes(file.read_bytes()[:keep])
    assert [finding.rule for finding in grade("![a](a.png)").findings] == ["corrupt-image"]


@pytest.mark.parametrize("policy", [{"max_megabytes": 0.001}, {"max_megapixels": 0.01}])
def test_an_image_over_a_limit_is_huge(policy):
    save("a.png")
    assert [finding.rule for finding in grade("![a](a.png)", policy).findings] == ["huge-image"]


def test_a_small_file_that_would_fill_the_memory_is_huge():
    Image.new("1", (14_000, 14_000)).save("a.png")
    assert [finding.rule for finding in grade("![a](a.png)").findings] == ["huge-image"]


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (50, 50)])
def test_a_blank_or_a_sliver_can_be_measured(size):
    learn(count=3)
    Image.new("RGB", size, "white").save("a.png")
    assert 0 <= grade("![a](a.png)").metrics["style_match"]["a.png"] < 0.5


def test_colours_are_read_through_the_embedded_profile():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    for profile, seen in ((swapped, (0, 0, 255)), (b"damaged", (255, 0, 0))):
        image = Image.new("RGBA", (8, 8), "red")
        image.putpixel((0, 0), (0, 0, 0, 0))
        image.save("a.png", icc_profile=profile)
        picture = open_picture(Path("a.png"), ImagesPolicy()).image
        assert picture.getpixel((4, 4)) == pytest.approx(seen, abs=2)
        assert picture.getpixel((0, 0)) == (255, 255, 255)
