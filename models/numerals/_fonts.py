"""The fonts that go into the templates. README.md has their packages and licences."""

from pathlib import Path

_DEBIAN = (
    "Andika-Bold.ttf",
    "BebasNeue-Bold.otf",
    "Cabin-Bold.otf",
    "ComicNeue-Bold.otf",
    "DejaVuSans-Bold.ttf",
    "DejaVuSans.ttf",
    "DejaVuSansMono-Bold.ttf",
    "DejaVuSerif-Bold.ttf",
    "Dosis-ExtraBold.otf",
    "KaushanScript-Regular.otf",
    "Lato-Black.ttf",
    "LeagueSpartan-Bold.otf",
    "LeckerliOne-Regular.ttf",
    "Lemonada-Bold.otf",
    "LobsterTwo-Bold.otf",
    "OldStandard-Bold.ttf",
    "Play-Bold.otf",
    "Quicksand-Bold.ttf",
    "Roboto-Black.ttf",
    "RobotoCondensed-Regular.ttf",
    "RobotoSlab-Bold.otf",
    "Sora-ExtraBold.otf",
    "texgyreadventor-bold.otf",
    "texgyrebonum-bold.otf",
    "texgyreheros-bold.otf",
    "texgyreheros-regular.otf",
    "texgyreschola-bold.otf",
    "texgyretermes-bold.otf",
)
FONTSOURCE = """
abril-fatface acme alegreya aleo alfa-slab-one alice amaranth anton architects-daughter arvo audiowide baloo-2
balsamiq-sans bangers berkshire-swash bowlby-one-sc bree-serif bubblegum-sans bungee caprasimo carter-one caveat
caveat-brush changa-one chewy cinzel coiny comic-relief cookie courgette covered-by-your-grace eb-garamond el-messiri
farsan fredoka-one gaegu germania-one gloria-hallelujah gochi-hand graduate grand-hotel grandstander handlee
inknut-antiqua itim josefin-sans jost kalam knewave lilita-one lobster londrina-solid lora luckiest-guy marcellus
marck-script medievalsharp merriweather montserrat mouse-memoirs neucha pacifico passion-one patrick-hand patua-one
permanent-marker philosopher playfair-display poor-story rammetto-one righteous rowdies rubik russo-one sansita
satisfy shadows-into-light shrikhand sigmar-one sniglet spicy-rice suez-one teko titan-one yellowtail yeseva-one
""".split()  # noqa: SIM905
"""Display faces. Of each, every regular, bold and black style is used."""


def font_families(folders: list[Path]) -> list[list[Path]]:
    """The files of each typeface."""
    paths = {path.name: path for folder in folders for path in sorted(folder.rglob("*.*[f2]"))}
    wanted = {name: [name] for name in _DEBIAN}
    for name in FONTSOURCE:
        wanted[name] = [
            f"{name}-latin-{weight}-{style}.woff2" for weight in (400, 700, 900) for style in ("normal", "italic")
        ]
    found = {name: [paths[file] for file in files if file in paths] for name, files in wanted.items()}
    if missing := [name for name in found if not found[name]]:
        raise SystemExit(f"No font files for {', '.join(missing)}. models/numerals/README.md names the packages.")
    return list(found.values())
