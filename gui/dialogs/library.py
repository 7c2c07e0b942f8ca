"""Searching the GCS library, with a preview of the entry and of what it would do to the sheet."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from engine.campaign import roster
from engine.campaign.model import Campaign
from engine.editing.library_words import KIND_NAMES, cost_of, effects, offer_lines
from engine.errors import Refusal, naming
from engine.files import reading
from engine.files.gcs.library.index import Entry
from engine.files.gcs.library.offer import Offer, offer_of
from engine.files.gcs.library.search import search
from engine.limits import MAX_CHARACTERS
from engine.sheet.model import Sheet
from engine.sheet.tree import walk
from engine.summary import describe, summary
from engine.text import listed, plural
from engine.translation import _
from gui import prompts
from gui.dialogs.choices import add_offer
from gui.document import Document
from gui.models.grid import Cell, GridModel, Heading
from gui.shelf import LIBRARY_ADDRESS
from gui.views.grid import Grid
from gui.widgets import Dialog, Label, LineEdit, button, column, combo, fill, literal, menu_button, row, spin, tip

_MODIFIED = {"modifiers": "traits", "item modifiers": "equipment"}
_PAUSE_MS = 40  # before a preview, so that typing never waits for one


class _Matches(GridModel):
    def __init__(self, parent: QObject) -> None:
        widths = {_("Name"): 0, _("Kind"): 8, _("Cost"): 15, _("Page"): 7, _("Book"): 20}
        super().__init__(parent, [Heading(*each) for each in widths.items()])
        self.found: list[Entry] = []
        self.metric = False

    def show(self, found: list[Entry]) -> None:
        self.beginResetModel()
        self.found, self.keys, self._cells = found, [str(at) for at in range(len(found))], {}
        self.endResetModel()

    def make(self, key: str, column: int) -> Cell:
        entry = self.found[int(key)]
        if not column:
            return Cell(entry.name, beside=entry.group if entry.kind in _MODIFIED else entry.group.rpartition(" › ")[2])
        texts = KIND_NAMES[entry.kind][0], cost_of(entry, self.metric), entry.listing.reference, entry.volume
        return Cell(texts[column - 1], dim=column != 2, is_name=column == 4)

    def explain(self, key: str, column: int) -> str:
        entry = self.found[int(key)]
        return (
            f"{entry.group} › {entry.name}".removeprefix(" › ") if not column else str(entry.file.path) * (column == 4)
        )


def _monsters(entry: Entry, copies: int) -> list[roster.Recruit]:
    with naming(entry.file.path.name):
        sheets = reading.as_campaign(reading.read_data(entry.file.read(), entry.file.path)).sheets.values()
    return [roster.Recruit(sheet, copies=copies, npc=True) for sheet in sheets]


class LibraryDialog(Dialog):
    closes_when_done = False

    def __init__(self, parent: QWidget, document: Document, kind: str = "", text: str = "", target: str = "") -> None:
        """`target` is the row that a modifier is for, unless another is chosen."""
        super().__init__(parent, _("Library"), 150, 38)
        self._document, self._shelf, self._target = document, document.shelf, target
        self.search = LineEdit(_("Search"), _("Search by name, book or page, in any order: troll dungeon"))
        kinds = [(_("Everything"), ""), *((names[1], key) for key, names in KIND_NAMES.items())]
        self.kind, self.books_button = combo(_("Kind"), kinds, chosen=kind), menu_button(_("Books"), self._list_books)
        self.books_button.setToolTip(tip(_("The books that this campaign uses, which come first")))
        self.model = _Matches(self)
        self.view = Grid(document, self.model, _("Matches")).as_list()
        self._title, self.preview = Label(size=1.2, bold=True, wrap=True).yielding(), QPlainTextEdit(readOnly=True)
        self.preview.setAccessibleName(_("Preview"))
        self.preview.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._asking, self.count = Label(), spin(_("How many"), 1, MAX_CHARACTERS, 1)
        self.target = combo(_("Add it to"), letters=12)
        self._places = Label(dim=True).yielding()
        self.folder_button, self.zip_button = (
            button(_("Choose Folder…"), self._choose),
            button(_("Choose Zip…"), self._choose_zip),
        )
        self.add_button, footer = button(_("Add"), self.add), self.footer()
        self.add_button.setDefault(True)
        footer.insertWidget(1, self.add_button)
        left = column(
            row((self.search, 1), self.kind, self.books_button),
            (self.view, 1),
            row((self._places, 1), self.folder_button, self.zip_button),
        )
        right = column(self._title, (self.preview, 1), row(self._asking, self.count, (self.target, 1), None))
        self.setLayout(column((row((left, 2), (right, 1), spacing=10), 1), footer, margin=12))
        self.previewing = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.previewing.timeout.connect(self._show_preview)
        self.search.setText(text)
        for signal in (self.search.textChanged, self.kind.activated):
            signal.connect(self._show)
        self.target.activated.connect(self._aim)
        self.view.selectionModel().currentRowChanged.connect(self._show_entry)
        self.view.doubleClicked.connect(self.add)
        document.refused.connect(self.complain)
        self._shelf.open()
        self._shelf.changed.connect(self._show_shelf)
        self._show_shelf()
        self.search.setFocus()
        QWidget.setTabOrder(self.search, self.count)
        QWidget.setTabOrder(self.count, self.target)

    def _choose(self) -> None:
        if folder := prompts.pick_folder(self, _("GCS Library Folder")):
            self._shelf.choose(str(folder))
        self.search.setFocus()

    def _choose_zip(self) -> None:
        for path in prompts.pick_files(self, _("GCS Library Zip"), _("Zip files"), [".zip"]):
            self._shelf.choose(str(path))
        self.search.setFocus()

    def _list_books(self, menu: QMenu) -> None:
        used = self._document.campaign.books
        for book in dict.fromkeys([*used, *sorted({each.book for each in self._shelf.entries})]):
            books = tuple(each for each in used if each != book) if book in used else (*used, book)
            action = menu.addAction(literal(book), partial(self._use_books, books))
            action.setCheckable(True)
            action.setChecked(book in used)

    def _use_books(self, books: tuple[str, ...]) -> None:
        self._document.do(_("Choose Books"), lambda campaign: campaign.but(books=books))
        self._show()

    def _show_shelf(self) -> None:
        shelf, said = self._shelf, plural("{count} entry.", "{count} entries.", len(self._shelf.entries))
        self._places.setText("; ".join(shelf.places))
        if shelf.failures:
            names = listed([each.path.name for each in shelf.failures], 3)
            said += " " + _("Passed over: {names}. Point here to see why.").format(names=names)
        self.message.say(
            _("Reading the library…") if shelf.is_reading else said * bool(shelf.places), bool(shelf.failures)
        )
        self.message.setToolTip(tip("\n".join(f"{each.path}: {each.reason}" for each in shelf.failures)))
        self._show()

    def _show(self) -> None:
        shelf, kind, sheet = self._shelf, self.kind.currentData(), self._document.sheet
        entries, self.model.metric = shelf.by_kind[kind] if kind else shelf.entries, bool(sheet and sheet.metric)
        self.model.show(search(entries, self.search.text(), self._document.campaign.books))
        self.view.choose(self.model.keys[:1], 0)
        nothing = _("Reading the library…") if shelf.is_reading else _("Nothing matches.")
        lacking = _(
            "Woundtrack has no book data. Download GCS’s library from {address}, and choose its zip or folder below."
        ).format(address=LIBRARY_ADDRESS)
        self.view.say_when_empty("" if self.model.found else nothing if shelf.places else lacking)
        self._show_entry()

    @property
    def entry(self) -> Entry | None:
        key = self.view.current_key()
        return self.model.found[int(key)] if key else None

    def _aim(self) -> None:
        self._target = self.target.currentData()
        self.previewing.start()

    def _show_entry(self) -> None:
        entry, sheet = self.entry, self._document.sheet
        table, is_monster = _MODIFIED.get(entry.kind if entry else ""), bool(entry and entry.kind == "characters")
        if table:
            rows = [each for each, _depth in walk(getattr(sheet, table, ()))]
            ids = [each.id for each in rows]
            fill(
                self.target,
                ((each.name[:60], each.id) for each in rows),
                self._target if self._target in ids else next(reversed(ids), None),
            )
        self._asking.setText(_("Add it to") if table else _("How many") if is_monster else "")
        self.target.setVisible(bool(table))
        self.count.setVisible(is_monster)
        self.add_button.setEnabled(entry is not None)
        self.previewing.start()

    def _offer(self, entry: Entry) -> Offer:
        with naming(entry.file.path.name):
            offer = offer_of(entry)
        offer.target = self.target.currentData() or ""
        return offer

    def _preview_of(self, entry: Entry) -> list[str]:
        if entry.kind == "characters":
            alone = roster.add(Campaign(), _monsters(entry, 1))
            return [
                line.strip() for who in alone.combatants for line in describe(summary(alone, who), wounds=False)[1:]
            ]
        sheet, offer = self._document.sheet, self._offer(entry)
        about = "\n".join(offer_lines(sheet or Sheet(""), offer))
        changes = effects(sheet, offer.applied(sheet)) if sheet else []
        heading = _("On this sheet, before any choices:") if offer.asks_something else _("On this sheet:")
        return ["\n".join([heading, *changes]) if changes else "", about]

    def _show_preview(self) -> None:
        entry = self.entry
        self._title.setText(entry.name[:120] if entry else "")
        facts = [cost_of(entry, self.model.metric), entry.listing.reference, entry.volume, entry.group] if entry else []
        try:
            parts = self._preview_of(entry) if entry else []
        except Refusal as refusal:
            parts = [str(refusal)]
        self.preview.setPlainText("\n\n".join(filter(None, [" · ".join(filter(None, facts)), *parts])))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.model.keys:
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self.view.choose([self.model.keys[(self.view.currentIndex().row() + step) % len(self.model.keys)]])
        else:
            super().keyPressEvent(event)

    def _added(self, entry: Entry, offer: Offer | None, known: tuple[str, ...]) -> None:
        sheet = self._document.sheet
        news = sheet.warnings[len(known) :] if sheet and offer else ()
        if offer and entry.kind in _MODIFIED.values():
            self._target = offer.roots[0].key
        self.message.say(" ".join([_("Added {}.").format(entry.name), *news]), alarm=bool(news))
        if self.closes_when_done:
            self.accept()
            return
        self.count.setValue(1)
        self.search.setFocus()
        self.search.selectAll()
        self.previewing.start()

    def add(self) -> None:
        entry, document = self.entry, self._document
        if entry is None:
            return
        if entry.kind == "characters":
            self.count.interpretText()
            label, copies = _("Add {}").format(entry.name), self.count.value()
            if document.recruit(label, lambda now: roster.add(now, _monsters(entry, copies)).using(entry.book)):
                self._added(entry, None, ())
            return
        try:
            offer = self._offer(entry)
        except Refusal as refusal:
            self.complain(str(refusal))
            return
        if document.sheet is None and document.campaign.present():
            self.complain(_("Select a character first: the roster’s filter matches nobody."))
            return
        if document.sheet is None and entry.kind not in _MODIFIED:
            document.recruit(_("Add Character"), roster.add_blank)
        known = document.sheet.warnings if document.sheet else ()
        add_offer(self, document, offer, entry.book, partial(self._added, entry, offer, known))
