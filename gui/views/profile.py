"""Who a character is: the portrait and name above the sheet, and the details and notes on their tab."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QFormLayout, QWidget

from engine.campaign import roster
from engine.errors import naming
from engine.files.disk import read_bytes
from engine.limits import MAX_PORTRAIT_PIXELS
from engine.sheet.model import Sheet
from engine.sheet.points import points_earned, points_spent
from engine.sheet.strength import PROGRESSIONS
from engine.text import number
from engine.words import _
from gui import prompts
from gui.document import Document
from gui.theme import colors, scaled
from gui.widgets import Label, Line, Page, column, combo, holding, row, scrolling, tip

_SMOOTH = Qt.TransformationMode.SmoothTransformation


class Field(Line):
    """A text field of the sheet. Each key goes straight into the document, so nothing typed can be lost."""

    def __init__(self, document: Document, field: str, title: str) -> None:
        super().__init__(title, title)
        self.field = field
        self.setToolTip(title)
        label = _("Edit {}").format(title)
        self.textEdited.connect(
            lambda text: document.edit_sheet(label, lambda sheet: sheet.but(**{field: text}), field)
        )


def choose_portrait(parent: QWidget, document: Document) -> None:
    from engine.sheet.portrait import portrait_from

    def portrayed(sheet: Sheet) -> Sheet:
        with naming(paths[0].name):
            return sheet.but(portrait=portrait_from(read_bytes(paths[0])))

    if paths := prompts.pick_files(
        parent, _("Portrait"), _("Pictures"), (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
    ):
        document.edit_sheet(_("Set Portrait"), portrayed)


class Portrait(QAbstractButton):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._data, self._image = b"", QImage()
        self.setAccessibleName(_("Portrait"))
        self.setToolTip(_("Choose a portrait"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: choose_portrait(self, document))
        QImageReader.setAllocationLimit(4 * MAX_PORTRAIT_PIXELS // 2**20 + 1)

    def sizeHint(self) -> QSize:
        height = self.fontMetrics().height() * 4 + 8
        return QSize(height * 5 // 6, height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_portrait(self, data: bytes) -> None:
        if data != self._data:
            self._data, self._image = data, QImage.fromData(data)
            if self._image.height() > 400:
                self._image = self._image.scaledToHeight(400, _SMOOTH)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, frame, outline = colors(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), QPainterPath()
        outline.addRoundedRect(frame, 6, 6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, theme.base)
            painter.setClipPath(outline)
            if self._image.isNull():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.line)
                side = frame.width()
                painter.drawEllipse(QRectF(side * 0.3, frame.height() * 0.2, side * 0.42, side * 0.46))
                painter.drawEllipse(QRectF(side * 0.1, frame.height() * 0.64, side * 0.82, side))
            else:
                ratio = self.devicePixelRatioF()
                image = self._image.scaled(self.size() * ratio, Qt.AspectRatioMode.KeepAspectRatio, _SMOOTH)
                target = QRectF(0, 0, image.width() / ratio, image.height() / ratio)
                target.moveCenter(frame.center())
                painter.drawImage(target, image)
            painter.setClipping(False)
            painter.strokePath(outline, theme.accent if self.hasFocus() else theme.line)


class Header(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._portrait = Portrait(document)
        titles = {"name": _("Name"), "title": _("Title"), "player": _("Player"), "gender": _("Gender")}
        self._fields = [Field(document, field, title) for field, title in titles.items()]
        self.name = self._fields[0]
        self._fields[-1].setToolTip(tip(_("Gender. “Male” matters for hits to the groin.")))
        self._points, self._shared = Label(bold=True), Label(dim=True)
        lower = row(*zip(self._fields[1:], (3, 2, 1), strict=True), self._shared)
        self.setLayout(
            row(self._portrait, (column(row((self.name, 1), self._points, spacing=10), lower, spacing=4), 1), spacing=8)
        )
        self.restyle()

    def restyle(self) -> None:
        self.name.setFont(scaled(QApplication.font(), 1.5, True))

    def refresh(self) -> None:
        sheet, who, campaign = self._document.sheet, self._document.current, self._document.campaign
        if sheet is None or who is None:
            return
        self._portrait.show_portrait(sheet.portrait)
        for field in self._fields:
            field.show_text(getattr(sheet, field.field))
        spent, earned = points_spent(sheet), points_earned(sheet).value
        text = _("{} of {} points") if earned else _("{} points")
        self._points.say(text.format(number(spent.value), number(earned)), alarm=spent.value > earned > 0)
        self._points.setToolTip(tip(spent.working))
        copies = len(roster.sharing(campaign, who)) if campaign.combatants[who].number else 1
        self._shared.setText(_("One sheet for {} copies").format(copies))
        self._shared.setVisible(copies > 1)


class NotesPage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        titles = {"age": _("Age"), "height": _("Height"), "weight": _("Weight"), "appearance": _("Appearance")}
        self._fields = [Field(document, field, title) for field, title in titles.items()]
        self.kilograms = QCheckBox(_("Show weights in kilograms"))
        self.kilograms.clicked.connect(
            lambda on: document.edit_sheet(_("Change Units"), lambda sheet: sheet.but(metric=on))
        )
        self._progression = combo(_("Damage table"), ((name, key) for key, name in PROGRESSIONS.items()), 10)
        self._progression.activated.connect(self._set_progression)
        self._report = Label(dim=True, wrap=True).yielding()
        form = QFormLayout()
        for field in self._fields:
            form.addRow(titles[field.field], field)
        form.addRow(_("Damage table"), self._progression)
        form.addRow(self.kilograms)
        details = scrolling(holding(column(form, (self._report, 1), margin=4)))
        self.notes = Page(_("Notes"), _("Notes. They are printed, and go to the player."))
        self.notes.textChanged.connect(self._write_notes)
        self.gm_notes = Page(_("GM’s notes"), _("GM’s notes. Never printed or sent to the player."))
        self.gm_notes.textChanged.connect(self._write_gm_notes)
        self.setLayout(row((column((self.notes, 3), (self.gm_notes, 1)), 3), (details, 2)))
        self.setFocusProxy(self.notes)

    def _set_progression(self) -> None:
        self._document.edit_sheet(
            _("Change Damage Table"), lambda sheet: sheet.but(progression=self._progression.currentData())
        )

    def _write_notes(self) -> None:
        self._document.edit_sheet(_("Edit Notes"), lambda sheet: sheet.but(notes=self.notes.toPlainText()), "notes")

    def _write_gm_notes(self) -> None:
        who, text = self._document.selected[:1], self.gm_notes.toPlainText()
        self._document.do(
            _("Edit Notes"), lambda campaign: roster.change(campaign, who, gm_notes=text), thread=who, continues=True
        )

    def refresh(self) -> None:
        sheet, who = self._document.sheet, self._document.current
        if sheet is None or who is None:
            return
        for field in self._fields:
            field.show_text(getattr(sheet, field.field))
        self.kilograms.setChecked(sheet.metric)
        self._progression.setCurrentIndex(self._progression.findData(sheet.progression))
        self.notes.show_text(sheet.notes)
        self.gm_notes.show_text(self._document.campaign.combatants[who].gm_notes)
        self._report.setText("\n• ".join([_("From the import:"), *sheet.warnings[:50]]) if sheet.warnings else "")
