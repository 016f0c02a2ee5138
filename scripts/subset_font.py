"""Cut DejaVu Sans Bold down to the letters that the pictures use, and save its licence beside it.

pip install fonttools
python scripts/subset_font.py path/to/DejaVuSans-Bold.ttf
"""

import argparse
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FOLDER = Path(__file__).parents[1] / "bot" / "art" / "font"
LICENCE_RECORD = 13

# Scripts that need shaping or run from right to left stay out: the pictures would garble them.
CHARACTERS = (
    "0020-007E,00A1-00AC,00AE-017F,"  # Latin
    "018F,01A0-01A1,01AF-01B0,0218-021B,0259,02BB-02BC,1EA0-1EF9,"  # Azeri, Romanian, Uzbek, Vietnamese
    "0386-03CE,0400-045F,0490-04FF,"  # Greek, Cyrillic
    "0531-0556,0561-0587,10D0-10F0,"  # Armenian, Georgian
    "2013-2014,2018-201E,2022,2026,2116,2212,2605-2606,2660-2667"  # punctuation, minus, stars, suits
)


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the font of bot.art.")
    parser.add_argument("source", type=Path, help="the full DejaVuSans-Bold.ttf")
    font = TTFont(parser.parse_args().source, recalcTimestamp=False)
    licence = font["name"].getDebugName(LICENCE_RECORD)
    (FOLDER / "LICENSE").write_text(
        "".join(f"{line.rstrip()}\n" for line in licence.strip().splitlines()), encoding="utf-8"
    )

    # With no outline for missing characters, the font has no box to draw. bot.art.text relies on this.
    # The hints stay in: without them FreeType makes its own, which is slower.
    options = subset.Options(notdef_outline=False, layout_features=[], legacy_kern=True)
    options.drop_tables += ["FFTM", "GDEF", "GPOS", "GSUB", "MATH"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    subsetter.subset(font)
    font.save(FOLDER / "DejaVuSans-Bold-subset.ttf")


if __name__ == "__main__":
    main()
