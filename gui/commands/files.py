"""The File menu: bringing characters in, and sending them out."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

import resources
from engine.campaign import log, player_files, roster
from engine.campaign.model import Campaign
from engine.errors import Refusal, naming
from engine.files import arrivals, native, reading
from engine.files.disk import file_name, unused_path, write_atomically
from engine.text import plural
from engine.translation import _
from gui import prompts
from gui.document import Document
from gui.storage import Storage

EXAMPLE = resources.FOLDER / "examples" / f"Ambush at the Ford{native.SUFFIX}"


class FileCommands:
    def __init__(self, window: QWidget, document: Document, storage: Storage) -> None:
        self._window, self._document, self.storage = window, document, storage

    def new(self) -> bool:
        if leaving := self.storage.may_leave():
            self.storage.start(roster.add_blank(Campaign()))
        return leaving

    def example(self) -> None:
        if self.storage.may_leave():
            self.storage.start(reading.as_campaign(reading.read_file(EXAMPLE)), EXAMPLE.stem)

    def _pick(self, title: str, several: bool = False) -> list[Path]:
        return prompts.pick_files(self._window, title, _("Characters and rosters"), reading.SUFFIXES, several)

    def open(self) -> None:
        for path in self._pick(_("Open or Import")):
            self.storage.open(path)

    def open_paths(self, paths: Sequence[Path]) -> None:
        """What the desktop hands over: one file is opened, and several are imported."""
        if len(paths) == 1 and not paths[0].is_dir():
            self.storage.open(paths[0])
        else:
            QTimer.singleShot(0, self._window, lambda: self.import_paths(paths))  # once the window is there to ask in

    def import_files(self) -> None:
        self.import_paths(self._pick(_("Add Characters from Files"), several=True))

    def import_folder(self) -> None:
        if folder := prompts.pick_folder(self._window, _("Add Characters from a Folder")):
            self.import_paths([folder])

    def _read_all(self, paths: Sequence[Path]) -> tuple[list[tuple[str, reading.Contents]], list[str]]:
        """What was read with its file's name, and a line for each file that was not. Nothing, if the user cancels."""
        found, failures = [], []
        with prompts.progress(self._window, _("Reading characters…"), len(paths)) as progress:
            for at, path in enumerate(paths):
                progress.setValue(at)
                if progress.wasCanceled():
                    return [], []
                try:
                    found.append((path.name, reading.read_file(path)))
                except Refusal as refusal:
                    failures.append(_("{} was not imported. {}").format(path.name, refusal))
        return found, failures

    def import_paths(self, given: Sequence[Path]) -> None:
        """Add every character in these files and folders. Our own files that match by id are previewed first."""
        from gui.dialogs.reports import ArrivalsDialog, ReportDialog, ReturnedDialog, arrivals_text

        document, paths = self._document, list(reading.files_among(given))
        document.flushing.emit()
        if len(paths) == 1 and not document.campaign.combatants and not self.storage.unsaved:
            self.storage.open(paths[0])
            return
        if given and not paths:
            document.refused.emit(_("There are no character files there."))
        files, report = self._read_all(paths)
        returned, others = arrivals.sorted_for(document.campaign, files)
        added = document.recruit(_("Import"), lambda campaign: reading.gather(campaign, others)) if others else []
        sheets = {sheet.id: sheet for sheet in map(document.campaign.sheet_of, added)}
        report += ["\n  • ".join([sheet.name, *sheet.warnings]) for sheet in sheets.values() if sheet.warnings]
        is_guessed = any(not each.npc and not each.side for file in others if isinstance(file, list) for each in file)
        if added:
            document.announced.emit(arrivals_text(document.campaign, added))
        if added and (report or is_guessed):
            ArrivalsDialog(self._window, document, added, report).open()
        elif report:
            ReportDialog(self._window, _("Import Report"), report).open()
        if returned:
            saved = {path.name: path.stat().st_mtime for path in paths if path.is_file()}
            returned.sort(key=lambda file: -saved.get(file[0], 0))  # of two files for one character, the newer counts
            ReturnedDialog(self._window, document, returned).open()

    def update_character(self) -> None:
        """Take a newer sheet for the selected character, who keeps their wounds and their part in the log."""
        from engine.files.updating import Update
        from gui.dialogs.update import UpdateDialog

        document = self._document
        for path in self._pick(_("Update from a Newer File")):
            try:
                with naming(path.name):
                    update = Update(document.campaign, document.selected[0], reading.read_file(path))
            except Refusal as refusal:
                document.refused.emit(str(refusal))
            else:
                UpdateDialog(self._window, document, update).open()

    def _write(self, path: Path | None, data: Callable[[], bytes], then: Callable[[], object] | None = None) -> None:
        if path:
            try:
                write_atomically(path, [data()])
            except Refusal as refusal:
                prompts.choose(self._window, f"{path.name}\n\n{refusal}")
            else:
                if then:
                    then()
                self._document.announced.emit(_("Saved “{}”.").format(path.name))

    def export_roster(self) -> None:
        from engine.files.roster_csv import write_roster

        campaign = self._document.campaign
        path = prompts.pick_target(
            self._window, _("Export Roster"), file_name(_("{} roster").format(self.storage.title)), "roster"
        )
        self._write(path, lambda: write_roster(campaign, campaign.present()))

    def export_gcs(self) -> None:
        from engine.files.gcs.export.sheet import exported
        from gui.dialogs.reports import ReportDialog

        def remember() -> None:
            self._document.edit_sheet(_("Export for GCS"), lambda sheet: sheet.but(exported=made().data))
            if made().report:
                ReportDialog(self._window, _("What GCS Cannot Hold"), made().report).open()

        campaign, who = self._document.campaign, self._document.selected[0]
        made = cache(lambda: exported(campaign, who))
        path = prompts.pick_target(self._window, _("Export for GCS"), file_name(campaign.name_of(who)), "gcs")
        self._write(path, lambda: made().data, remember)

    def export_log(self) -> None:
        path = prompts.pick_target(
            self._window, _("Export Log"), file_name(_("{} log").format(self.storage.title)), "log"
        )
        self._write(path, lambda: log.as_text(self._document.campaign.log.entries()).encode())

    def export_pdf(self) -> None:
        from gui.dialogs.export import ExportDialog

        ExportDialog(self._window, self._document, self.storage.title).open()

    def hand_out(self) -> None:
        """A file for each party member. Nothing that is in the folder already is written over."""
        campaign = self._document.campaign
        if not campaign.party():
            self._document.refused.emit(_("Nobody is in the party. Mark characters with Character › Party Member."))
        elif folder := prompts.pick_folder(self._window, _("Folder for the Players’ Files")):
            try:
                for who in campaign.party():
                    native.save(
                        player_files.players_copy(campaign, who),
                        unused_path(folder, campaign.name_of(who), native.SUFFIX),
                    )
            except Refusal as refusal:
                prompts.choose(self._window, f"{folder}\n\n{refusal}")
            else:
                self._document.announced.emit(
                    plural(
                        "Saved {count} file in {folder}.",
                        "Saved {count} files in {folder}.",
                        len(campaign.party()),
                        folder=folder,
                    )
                )
