"""Studies of six invented outlets."""

from support.news import story
from support.warehouse import new_store

NAMES = {
    "anvil": "The Daily Anvil",
    "beacon": "Harbor Beacon",
    "crier": "Valley Crier",
    "dial": "Evening Dial",
    "echo": "Prairie Echo",
    "flare": "Northern Flare",
}
PANELS = "right=anvil+beacon,centre=crier+dial,left=echo+flare"
# Each event is reported by one outlet of each panel.
REPORTERS = [("anvil", "crier", "echo"), ("beacon", "crier", "flare"), ("beacon", "dial", "echo")]


def reports(event):
    return [story(outlet, event) for outlet in REPORTERS[event]]


def outlets_file(folder):
    file = folder / "outlets.toml"
    file.write_text("".join(f'[{key}]\nname = "{name}"\ndomains = ["{key}.example"]\n' for key, name in NAMES.items()))
    return file


def store_of(folder, panels=PANELS):
    folder.mkdir(exist_ok=True)
    return new_store(folder / "data", panels=panels, outlets=outlets_file(folder))
