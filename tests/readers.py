"""Each text format's reader, by the name of a file in that format."""

from contextlib import closing
from pathlib import Path

from tabletop.decks import file as decks
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.storage.exports import read_game
from tabletop.storage.pairings import PairingStore
from tabletop.storage.settings_file import SettingsError
from tabletop.storage.table_settings import TableSettingsFile
from tabletop.trainer.profile_store import ProfileStore
from tests.staging import unzipped, zipped

FORMATS = Path(__file__).parent / "formats"
DECK = unzipped((FORMATS / "deck-1.deck").read_bytes())


def stored(name, opened):
    def read(content, folder):
        (folder / name).write_bytes(content)
        if (file := opened(folder)).problem:
            raise SettingsError(file.problem)
        return file.current

    return read


def profile(content, folder):
    with closing(ProfileStore(folder, None)) as profile_store:
        found = profile_store.profile(child_id := profile_store.import_profile(content).id)
        profile_store.delete(child_id)
        return found


READERS = {
    "table-1.json": stored("table.json", TableSettingsFile),
    "camera-1.json": stored("camera.json", CameraSettingsFile),
    "phones-1.json": stored("phones.json", PairingStore),
    "game-1.jsonl": lambda content, _: read_game(content),
    "profile-1.json": profile,
    "deck.json": lambda content, _: decks.decode(zipped({**DECK, "deck.json": content})),
}


def text_of(name):
    return (DECK.get(name) or (FORMATS / name).read_bytes()).decode()
