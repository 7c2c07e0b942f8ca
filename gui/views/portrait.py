"""The portrait, and choosing one."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from engine.errors import naming
from engine.files.disk import read_bytes
from engine.limits import MAX_PORTRAIT_PIXELS
from engine.sheet.model import Sheet
from engine.translation import _
from gui import prompts
from gui.document import Document
from gui.theme import colors

_SMOOTH = Qt.TransformationMode.SmoothTransformation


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
        height = self.fontMetrics().height() * 7
        return QSize(height * 2 // 3, height)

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
                painter.drawEllipse(QRectF(side * 0.27, frame.height() * 0.24, side * 0.48, side * 0.54))
                painter.drawEllipse(QRectF(side * 0.04, frame.height() * 0.64, side * 0.94, side * 1.2))
            else:
                ratio = self.devicePixelRatioF()
                image = self._image.scaled(self.size() * ratio, Qt.AspectRatioMode.KeepAspectRatio, _SMOOTH)
                target = QRectF(0, 0, image.width() / ratio, image.height() / ratio)
                target.moveCenter(frame.center())
                painter.drawImage(target, image)
            painter.setClipping(False)
            painter.strokePath(outline, theme.accent if self.hasFocus() else theme.line)
