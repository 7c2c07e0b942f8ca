"""The document's file: opening, saving, and never losing or overwriting anything unasked."""

import os
from pathlib import Path
from zlib import crc32

from PySide6.QtCore import QLockFile, QObject, QSettings, Signal
from PySide6.QtWidgets import QWidget

from engine.campaign import player_files
from engine.campaign.model import Campaign
from engine.errors import Refusal
from engine.files import reading
from engine.files.disk import file_name, fingerprint
from engine.translation import _
from gui import prompts
from gui.app_folders import own_folder, take_lock
from gui.background import Writer
from gui.document import LOADED, Document
from gui.recovery import Origin, Recovery, leftovers

MOST_RECENT = 8
_ELSEWHERE = _("Save Elsewhere…")
_TAKEN = _("“{}” is open in another Woundtrack window.")


def recent_files() -> list[Path]:
    return [Path(name) for name in str(QSettings().value("recent", "")).split("\n") if name]


def _lock_for(path: Path) -> QLockFile | None:
    real = os.fsencode(os.path.normcase(os.path.realpath(path)))
    return take_lock(own_folder("locks") / f"{crc32(real):08x}{crc32(real[::-1]):08x}.lock")


def _lone_name(campaign: Campaign) -> dict[str, str]:
    return {who: campaign.sheet_of(who).name for who in campaign.combatants} if len(campaign.combatants) == 1 else {}


class Storage(QObject):
    changed = Signal()  # its title, or whether it is saved

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._writer = Writer(self)
        self.recovery = Recovery(document)
        self.path: Path | None = None
        self._name = ""  # of the foreign file that it was opened from
        self._saved_names: dict[str, str] = {}  # of the character in the file, if it has only one
        self._unsaved_entry = ""  # why a cell refused its text at the last save
        self._fingerprint: tuple[int, int] | None = None
        self._lock: QLockFile | None = None
        self._saved: int | None = document.revision  # the revision that the file holds
        document.edited.connect(self._track)

    @property
    def title(self) -> str:
        sheet = self._document.sheet if len(self._document.campaign.combatants) == 1 else None
        return self.path.stem if self.path else self._name or (sheet.name if sheet else "") or _("Untitled")

    @property
    def unsaved(self) -> bool:
        return self._document.revision != self._saved

    def _track(self) -> None:
        if self.unsaved:
            self.recovery.keep(Origin(self.title, str(self.path or ""), self._fingerprint))
        else:
            self.recovery.drop()
        self.changed.emit()

    def _belong_to(self, path: Path | None, lock: QLockFile | None, stamp: tuple[int, int] | None) -> None:
        if self._lock and self._lock is not lock:
            self._lock.unlock()
        self.path, self._lock, self._fingerprint = path, lock, stamp
        if path:
            others = [each for each in recent_files() if each != path]
            QSettings().setValue("recent", "\n".join(map(str, [path, *others][:MOST_RECENT])))

    def _lock_on(self, path: Path) -> QLockFile | None:
        return self._lock if self.path and os.path.realpath(path) == os.path.realpath(self.path) else _lock_for(path)

    def start(self, campaign: Campaign, name: str = "") -> None:
        """Begin an untitled file. There is nothing to lose until it is changed."""
        self._belong_to(None, None, None)
        self._load(campaign, name)

    def _load(self, campaign: Campaign, name: str) -> None:
        self._name, self._saved, self._saved_names = name, LOADED, _lone_name(campaign)
        self._document.load(campaign)

    def open(self, path: Path, asking: bool = True) -> None:
        if asking and not self.may_leave():
            return
        path, stamp = path.absolute(), fingerprint(path)
        try:
            contents = reading.read_file(path)
            campaign = reading.as_campaign(contents)
        except Refusal as refusal:
            prompts.choose(self._window, _("“{}” cannot be opened.\n\n{}").format(path.name, refusal))
            return
        lock = self._lock_on(path) if contents is campaign else None
        if (
            contents is campaign
            and not lock
            and not prompts.choose(self._window, _TAKEN.format(path.name), _("Open a Copy"))
        ):
            return
        self._belong_to(path if lock else None, lock, stamp)
        self._load(campaign, path.stem)
        if contents is not campaign and any(sheet.warnings for sheet in campaign.sheets.values()):
            self._document.announced.emit(_("Imported. What was approximated or left out is listed on the Notes tab."))

    def save(self) -> None:
        self._unsaved_entry = self._document.flush()
        self._writer.finish()
        if self.path is None:
            self.save_as()
        elif fingerprint(self.path) in (self._fingerprint, None):
            self._write(self.path, self._lock)
        else:
            self._resolve_conflict(self.path)

    def save_as(self) -> None:
        self._unsaved_entry = self._document.flush()
        self._writer.finish()
        path = prompts.pick_target(self._window, _("Save As"), file_name(self.title), "woundtrack")
        if path and (lock := self._lock_on(path)):
            if self.path and lock is not self._lock and self._renamed():
                self._document.do(_("Make a Separate Character"), player_files.with_new_identity)
            self._write(path, lock)
        elif path and prompts.choose(self._window, _TAKEN.format(path.name), _ELSEWHERE):
            self.save_as()

    def _renamed(self) -> bool:
        """Whether the file keeps a lone character under one name, who has another here."""
        names = _lone_name(self._document.campaign)
        return any(name and names.get(who, name) != name for who, name in self._saved_names.items())

    def _resolve_conflict(self, path: Path) -> None:
        overwrite, reload = _("Overwrite It"), _("Drop Mine and Reload")
        text = _("Another program has changed “{}” since it was opened here.").format(path.name)
        choice = prompts.choose(self._window, text, _ELSEWHERE, overwrite, reload)
        if choice == _ELSEWHERE:
            self.save_as()
        elif choice == overwrite and prompts.may_replace(self._window, path, "woundtrack"):
            self._write(path, self._lock)
        elif choice == reload:
            self.open(path, asking=False)

    def _write(self, path: Path, lock: QLockFile | None) -> None:
        campaign, revision = self._document.campaign, self._document.revision
        self._document.end_step()

        def done(failure: str) -> None:
            if not failure:
                self._belong_to(path, lock, fingerprint(path))
                self._saved, self._saved_names = revision, _lone_name(campaign)
                self._track()
                if self._unsaved_entry:
                    text = _("Saved “{}”, but not what is being typed. {}")
                    self._document.refused.emit(text.format(path.name, self._unsaved_entry))
                else:
                    self._document.announced.emit(_("Saved “{}”.").format(path.name))
                return
            again = _("Try Again")
            text = _("“{}” is as it was, and your work is still here.\n\n{}").format(path.name, failure)
            choice = prompts.choose(self._window, text, _ELSEWHERE, again)
            if choice == again and lock is not self._lock:
                self._write(path, lock)
                return
            if lock and lock is not self._lock:
                lock.unlock()
            if choice:
                (self.save if choice == again else self.save_as)()

        self._writer.save(campaign, path, done)

    def finish(self) -> None:
        """Take in what is being typed, and wait for a save that is under way."""
        self._document.flushing.emit()
        self._writer.finish()

    def may_leave(self) -> bool:
        """Ask about unsaved work."""
        refused = _("What is being typed in a cell cannot be saved. {}")
        if (reason := self._document.flush()) and not prompts.choose(
            self._window, refused.format(reason), _("Drop That Entry")
        ):
            return False
        self._writer.finish()
        if not self.unsaved:
            return True
        save = _("Save")
        choice = prompts.choose(self._window, _("Save the changes to “{}”?").format(self.title), save, _("Discard"))
        if choice == save:
            self.save()
            self.finish()
            return not self.unsaved
        return choice is not None

    def close(self) -> None:
        self._writer.finish()
        self.recovery.close()
        self._belong_to(None, None, None)

    def offer_recovery(self) -> None:
        """Offer the work of any copy that did not close properly."""
        restore, discard = _("Restore"), _("Discard")
        for leftover in leftovers():
            origin = leftover.origin
            text = _("Woundtrack stopped with unsaved changes to “{}”.").format(origin.title or _("Untitled"))
            choice = prompts.choose(self._window, text, restore, discard, cancel=_("Later"))
            if choice == discard:
                leftover.erase()
            elif choice == restore and self.may_leave():
                try:
                    campaign = reading.as_campaign(reading.read_file(leftover.file))
                except Refusal as refusal:
                    prompts.choose(self._window, f"{leftover.file}\n\n{refusal}")
                    continue
                lock = self._lock_on(Path(origin.path)) if origin.path else None
                self.recovery.adopt(leftover)
                self._belong_to(Path(origin.path) if lock else None, lock, origin.fingerprint)
                self._name, self._saved = origin.title, None
                self._document.load(campaign)
                return
