"""Choosing, previewing, saving and printing a PDF."""

from PySide6.QtCore import QLocale, QSettings, Qt
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPaintEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QFormLayout, QScrollArea, QWidget

from engine.campaign import roster
from engine.errors import Refusal
from engine.files.disk import file_name, write_atomically
from engine.printing.choices import Choices, local_paper
from engine.translation import _
from gui import prompts
from gui.document import Document
from gui.pdf_process import Pages, PdfProcess
from gui.widgets import STRETCH, CheckBox, Dialog, Label, button, column, combo, digits, holding, row, spin

_PRINTED_DPI = 300


class PagePreview(QWidget):
    """One page, as wide as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: Pages | None = None
        self._page = 0
        self._drawn: tuple[object, QImage] = None, QImage()
        self.setAccessibleName(_("Preview"))

    def show_page(self, pages: Pages | None, page: int) -> None:
        self.pages, self._page = pages, page
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.pages:
            ratio = self.devicePixelRatioF()
            wanted = self.pages, self._page, round(self.width() * ratio)
            if self._drawn[0] != wanted:
                self._drawn = wanted, self.pages.picture(*wanted[1:])
                self._drawn[1].setDevicePixelRatio(ratio)
                self.setMinimumHeight(round(self._drawn[1].height() / ratio))
            with QPainter(self) as painter:
                painter.drawImage(0, 0, self._drawn[1])


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, title: str) -> None:
        super().__init__(parent, _("Print or Export PDF"), 140, 48)
        self._document, self._title, campaign = document, title, document.campaign
        groups = (
            (_("The selected"), list(document.selected)),
            (_("The party"), campaign.party()),
            (_("Everyone here"), campaign.present()),
            (_("This encounter’s NPCs"), roster.npcs(campaign)),
        )
        self.who = combo(_("Who"), ((f"{name} ({len(group)})", group) for name, group in groups if group))
        self.layout_box = combo(
            _("Layout"),
            [(_("Full sheets"), "sheet"), (_("Cards to cut out"), "cards"), (_("Roster to tick"), "roster")],
        )
        paper = QSettings().value("paper", local_paper(QLocale.system().name()))
        self.paper = combo(_("Paper"), [("A4", "a4"), ("Letter", "letter")], chosen=paper)
        self.wounds, self.reference, self.blank = map(
            CheckBox, (_("Current &wounds"), _("A page of &rules"), _("A &blank sheet for pencil"))
        )
        self.wounds.setChecked(True)
        self.blank.setChecked(not document.selected)
        self.page, self._of = spin(_("Page"), 1, 1), Label()
        self.preview, self.pdf_process = PagePreview(), PdfProcess(self)
        form = QFormLayout()
        for box in (self.who, self.layout_box, self.paper):
            form.addRow(box.accessibleName(), box)
            box.currentIndexChanged.connect(self._restart)
        for switch in (self.wounds, self.reference, self.blank):
            form.addRow(switch)
            switch.toggled.connect(self._restart)
        form.addRow(_("Page"), row(self.page, self._of, STRETCH))
        side, area = holding(column(form, STRETCH)), QScrollArea(widgetResizable=True)
        side.setFixedWidth(digits(self, 32))
        area.setWidget(self.preview)
        area.setAccessibleName(_("Preview"))
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.print_button, footer = button(_("&Print…"), self._print), self.footer(_("&Save PDF…"))
        footer.insertWidget(1, self.print_button)
        self.setLayout(column((row(side, (area, 1), spacing=12), 1), footer, margin=12))
        self.page.valueChanged.connect(lambda page: self.preview.show_page(self.preview.pages, page - 1))
        self.pdf_process.finished.connect(self._ready)
        self._restart()

    def _restart(self) -> None:
        choices = Choices(
            self.paper.currentData(),
            "sheet" if self.blank.isChecked() else self.layout_box.currentData(),
            wounds=self.wounds.isChecked(),
            reference=self.reference.isChecked(),
            blank=self.blank.isChecked(),
        )
        self.layout_box.setEnabled(not choices.blank)
        self._allow(False)
        self.message.say(_("Laying out the pages…"))
        self.pdf_process.start(self._document.campaign, self.who.currentData() or [], choices)

    def _allow(self, ready: bool) -> None:
        self.main_button.setEnabled(ready)
        self.print_button.setEnabled(ready)

    def _ready(self, pages: Pages | None, remarks: str) -> None:
        self.message.say(remarks, alarm=True)
        self.page.setMaximum(pages.count if pages else 1)
        self._of.setText(_("of {}").format(pages.count) if pages else "")
        self.preview.show_page(pages, self.page.value() - 1)
        self._allow(pages is not None)

    def accept(self) -> None:
        group, pages = self.who.currentData() or [], self.preview.pages
        name = (
            _("Blank sheet")
            if self.blank.isChecked()
            else self._document.campaign.name_of(group[0])
            if len(group) == 1
            else self._title
        )
        if pages and (path := prompts.pick_target(self, _("Save PDF"), file_name(name), "pdf")):
            try:
                write_atomically(path, [pages.data])
            except Refusal as refusal:
                self.complain(f"{path.name}: {refusal}")
                return
            self._document.announced.emit(_("Saved “{}”.").format(path.name))
            super().accept()

    def _print(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setResolution(_PRINTED_DPI)
        printer.setPageSize(
            QPageSize.PageSizeId.A4 if self.paper.currentData() == "a4" else QPageSize.PageSizeId.Letter
        )
        if self.layout_box.currentData() == "roster" and not self.blank.isChecked():
            printer.setPageOrientation(QPageLayout.Orientation.Landscape)
        if QPrintDialog(printer, self).exec():
            self.print_on(printer)

    def print_on(self, printer: QPrinter) -> None:
        pages, painter = self.preview.pages, QPainter()
        printer.setFullPage(True)
        if not pages or not painter.begin(printer):
            self.complain(_("The printer cannot be used."))
            return
        chosen = range(pages.count)[max(0, printer.fromPage() - 1) : printer.toPage() or None]
        with prompts.progress(self, _("Printing…"), len(chosen)) as progress:
            for done, page in enumerate(chosen):
                progress.setValue(done)
                if progress.wasCanceled():
                    printer.abort()
                    break
                if done:
                    printer.newPage()
                paper, picture = (
                    painter.viewport(),
                    pages.picture(page, round(printer.width() * _PRINTED_DPI / printer.resolution())),
                )
                paper.setSize(picture.size().scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio))
                painter.drawImage(paper, picture)
        painter.end()

    def done(self, result: int) -> None:
        QSettings().setValue("paper", self.paper.currentData())
        self.pdf_process.close()
        super().done(result)
