"""Writes the tests' fonts, whose letters are plain bars that can be measured. It needs the package `fonttools`."""

from pathlib import Path
from string import ascii_letters

from fontTools import varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

HERE = Path(__file__).parent


def bars(family, weight, is_cff=False, fs_type=0):
    """Each letter is `weight` thousandths of an em wide, with 100 more for its advance.
    `fi` is a ligature twice as wide, and `AV` is kerned by a fifth of the weight.
    U+F0000 to U+F0003, which no bundled font has, are those four letters again."""
    widths = {".notdef": weight, "space": 0, **dict.fromkeys(ascii_letters, weight), "f_i": 2 * weight}
    letters = {ord(letter): letter for letter in ascii_letters}
    builder = FontBuilder(1000, isTTF=not is_cff)
    builder.setupGlyphOrder(list(widths))
    builder.setupCharacterMap({32: "space", 0xF0000: "A", 0xF0001: "V", 0xF0002: "f", 0xF0003: "i", 0x1F680: "Z"} | letters)
    glyphs = {}
    for name, width in widths.items():
        pen = T2CharStringPen(width + 100, None) if is_cff else TTGlyphPen(None)
        if width:
            pen.moveTo((0, 0))
            for corner in [(0, 700), (width, 700), (width, 0)]:
                pen.lineTo(corner)
            pen.closePath()
        glyphs[name] = pen.getCharString() if is_cff else pen.glyph()
    if is_cff:
        builder.setupCFF(family, {}, glyphs, {})
    else:
        builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (width + 100, 0) for name, width in widths.items()})
    builder.setupHorizontalHeader(ascent=900, descent=-200)
    names = {"familyName": family, "styleName": "Regular", "fullName": family, "psName": family.replace(" ", "")}
    builder.setupNameTable({**names, "copyright": "The tests of Cutaway"})
    builder.setupOS2(usWeightClass=weight, fsType=fs_type, usWinAscent=900, usWinDescent=200)
    builder.setupPost()
    builder.addOpenTypeFeatures(f"feature liga {{ sub f i by f_i; }} liga; feature kern {{ pos A V -{weight // 5}; }} kern;")
    return builder


def variable(is_cff):
    space = DesignSpaceDocument()
    space.addAxisDescriptor(tag="wght", name="Weight", minimum=100, default=100, maximum=900)
    for weight in [100, 900]:
        space.addSourceDescriptor(font=bars("Bars Variable", weight, is_cff).font, location={"Weight": weight})
    return varLib.build(space)[0]


def colored():
    """U+1F680 is a red bar with a blue one moved over its right half."""
    builder = bars("Bars Color", 800)
    bar = lambda color: {"Format": 10, "Glyph": "A", "Paint": {"Format": 2, "PaletteIndex": color, "Alpha": 1}}
    half = {"Format": 12, "Paint": bar(1), "Transform": (0.5, 0, 0, 1, 400, 0)}
    builder.setupCOLR({"Z": {"Format": 1, "Layers": [bar(0), half]}})
    builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
    return builder


variable(False).save(HERE / "variable.ttf")
variable(True).save(HERE / "variable.otf")
bars("Bars", 400, is_cff=True).save(HERE / "regular.otf")
bars("Bars", 700, is_cff=True).save(HERE / "bold.otf")
bars("Bars Restricted", 400, fs_type=2).save(HERE / "restricted.ttf")
colored().save(HERE / "color.ttf")
