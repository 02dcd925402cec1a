"""Build small Word documents, and look into the ones that copydesk writes.

Nothing here uses copydesk's own reader, so that it can be held against it.
"""

import io
import shutil
import subprocess
import zipfile
from itertools import count
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pytest
from lxml import etree

NS = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
W = f"{{{NS}}}"
BODY = "word/document.xml"
LINK = "https://example.org/report"
_NAMESPACES = (
    f'xmlns:w="{NS}" xmlns:r="{RELATED}" xmlns:v="urn:schemas-microsoft-com:vml"'
    ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    ' xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
    ' xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"'
    ' xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"'
)
_ids = count(100)

needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")


def r(text, properties=""):
    look = f"<w:rPr>{properties}</w:rPr>" if properties else ""
    return f'<w:r>{look}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def _runs(contents):
    return "".join(piece if piece.startswith("<") else r(piece) for piece in contents)


def p(*contents, style="", properties=""):
    properties = (f'<w:pStyle w:val="{style}"/>' if style else "") + properties
    return f"<w:p>{properties and f'<w:pPr>{properties}</w:pPr>'}{_runs(contents)}</w:p>"


def bold(text):
    return r(text, "<w:b/>")


def link(*contents):
    return f'<w:hyperlink r:id="link">{_runs(contents)}</w:hyperlink>'


def field(instruction, *contents):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    code = f"<w:r><w:instrText>{escape(instruction)}</w:instrText></w:r>"
    return begin + code + separate + _runs(contents) + end


def bookmark(*contents):
    id = next(_ids)
    start = f'<w:bookmarkStart w:id="{id}" w:name="mark{id}"/>'
    return f'{start}{_runs(contents)}<w:bookmarkEnd w:id="{id}"/>'


def inserted(*contents):
    return f'<w:ins w:id="{next(_ids)}" w:author="Ann">{_runs(contents)}</w:ins>'


def deleted(text):
    run = r(text).replace("w:t", "w:delText")
    return f'<w:del w:id="{next(_ids)}" w:author="Ann">{run}</w:del>'


def commented(*contents):
    marks = '<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r>'
    return f'<w:commentRangeStart w:id="1"/>{_runs(contents)}{marks}'


def note(id=2):
    return f'<w:r><w:footnoteReference w:id="{id}"/></w:r>'


def picture(alt="A bridge"):
    inside = f'<wp:docPr id="1" name="" descr={quoteattr(alt)}/><a:blip r:embed="picture"/>'
    return f"<w:r><w:drawing><wp:inline>{inside}</wp:inline></w:drawing></w:r>"


def text_box(*paragraphs):
    box = f"<w:txbxContent>{''.join(paragraphs)}</w:txbxContent>"
    new = f'<mc:Choice Requires="a"><w:drawing>{box}</w:drawing></mc:Choice>'
    old = f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    return f"<w:r><mc:AlternateContent>{new}{old}</mc:AlternateContent></w:r>"


def table(*rows):
    cells = ("".join(f"<w:tc>{p(cell)}</w:tc>" for cell in row) for row in rows)
    grid = '<w:gridCol w:w="2000"/>' * len(rows[0])
    body = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    return f"<w:tbl><w:tblGrid>{grid}</w:tblGrid>{body}</w:tbl>"


def docx(*blocks, notes=(), comment="", image=b"", header=""):
    """A document of these blocks. Plain text is a paragraph."""
    body = "".join(block if block.startswith("<") else p(block) for block in blocks)
    named = {"Heading1": "heading 1", "Heading2": "heading 2", "Quote": "Quote"}
    styles = (
        f'<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name}"/></w:style>'
        for id, name in named.items()
    )
    held = {
        "styles": "".join(styles),
        "footnotes": "".join(
            f'<w:footnote w:id="{id}">{p(text)}</w:footnote>' for id, text in enumerate(notes, 2)
        ),
        "comments": comment and f'<w:comment w:id="1" w:author="Ann">{p(comment)}</w:comment>',
        "header": header and p(header),
    }
    held = {"document": f"<w:body>{body}<w:sectPr/></w:body>"} | held
    parts, types = {}, '<Default Extension="png" ContentType="image/png"/>'
    related = _related("link", "hyperlink", f'{LINK}" TargetMode="External')
    for kind, content in held.items():
        if content:
            root = "hdr" if kind == "header" else kind
            parts[f"word/{kind}.xml"] = f"<w:{root} {_NAMESPACES}>{content}</w:{root}>"
            related += "" if kind == "document" else _related(kind, kind, f"{kind}.xml")
            name = "document.main" if kind == "document" else kind
            media = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{name}+xml"
            types += f'<Override PartName="/word/{kind}.xml" ContentType="{media}"/>'
    if image:
        parts["word/media/image1.png"] = image
        related += _related("picture", "image", "media/image1.png")
    package = "http://schemas.openxmlformats.org/package/2006"
    media = "application/vnd.openxmlformats-package.relationships+xml"
    types = f'<Default Extension="rels" ContentType="{media}"/>{types}'
    listing = f'<Relationships xmlns="{package}/relationships">{{}}</Relationships>'.format
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{package}/content-types">{types}</Types>',
            "_rels/.rels": listing(_related("main", "officeDocument", BODY)),
            "word/_rels/document.xml.rels": listing(related),
            **parts,
        }
    )


def _related(id, kind, target):
    return f'<Relationship Id="{id}" Type="{RELATED}/{kind}" Target="{target}"/>'


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def parts_of(file):
    data = file if isinstance(file, bytes) else Path(file).read_bytes()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tree_of(file, part=BODY):
    return etree.fromstring(parts_of(file)[part])


def words_in(element):
    return "".join(text.text or "" for text in element.iter(f"{W}t", f"{W}delText"))


def changes_in(file, part=BODY, author="copydesk"):
    """The tracked changes to words in reading order, as "-old" and "+new"."""
    found = tree_of(file, part).iter(f"{W}ins", f"{W}del")
    own = (change for change in found if change.get(f"{W}author") == author and len(change))
    return ["-+"[change.tag == f"{W}ins"] + words_in(change) for change in own]


def comments_in(file, author="copydesk"):
    """Each comment's words in the body, and its lines."""
    if "word/comments.xml" not in parts_of(file):
        return []
    covered, open_now = {}, set()
    for element in tree_of(file).iter():
        if element.tag == f"{W}commentRangeStart":
            open_now.add(element.get(f"{W}id"))
        elif element.tag == f"{W}commentRangeEnd":
            open_now.remove(element.get(f"{W}id"))
        for id in open_now if element.tag == f"{W}t" else ():
            covered[id] = covered.get(id, "") + element.text
    own = (c for c in tree_of(file, "word/comments.xml") if c.get(f"{W}author") == author)
    return [(covered.get(c.get(f"{W}id")), "\n".join(map(words_in, c))) for c in own]


def answered(file, *, accept, replace=("", "")):
    """The file as its writer returns it, with copydesk's changes to words accepted or rejected."""
    root = tree_of(file)
    for change in list(root.iter(f"{W}ins", f"{W}del")):
        if change.get(f"{W}author") == "copydesk":
            for run in list(change) if (change.tag == f"{W}ins") == accept else ():
                change.addprevious(run)
            change.getparent().remove(change)
    body = etree.tostring(root, encoding="unicode").replace("w:delText", "w:t").replace(*replace)
    return zipped(parts_of(file) | {BODY: body})


def pandoc(data, changes="accept", to="markdown"):
    command = ["pandoc", "-f", "docx", "-t", to, "--wrap=none", f"--track-changes={changes}"]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout.decode()
