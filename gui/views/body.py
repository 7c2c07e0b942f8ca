"""The body: a figure for a humanoid and a list for any other. Both show what is crippled, and take a click."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QHelpEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QToolTip, QWidget

from engine.rules.state.condition import Crippled
from engine.rules.wording.conditions import crippling_text
from engine.sheet.armor import protection
from engine.sheet.body import Part
from engine.sheet.body_outline import HEIGHT, WIDTH, Point, curves, fits_the_figure, outlines
from engine.sheet.model import Sheet
from engine.sheet.parts import parts
from engine.translation import _
from gui.theme import colors, tinted
from gui.views.cells import CENTER
from gui.widgets import digits, tip


class Look(NamedTuple):
    crippled: Crippled | None
    aimed: bool
    tip: str
    dr: int = 0

    @property
    def severed(self) -> bool:
        return self.crippled is not None and self.crippled.duration == "severed"


def _smooth(corners: list[Point]) -> QPainterPath:
    pieces = list(curves(corners))
    path = QPainterPath(QPointF(*pieces[0][0]))
    for _start, control, end in pieces:
        path.quadTo(*control, *end)
    return path


@cache
def _drawn() -> dict[str, tuple[QPainterPath, QPointF]]:
    """Each part's outline, and the place for its DR."""
    return {name: (_smooth(corners), QPointF(*label)) for name, (corners, label) in outlines().items()}


def _shapes() -> dict[str, QPainterPath]:
    return {name: shape for name, (shape, _label) in _drawn().items()}


class BodyFigure(QWidget):
    part_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.looks: dict[str, Look] = {}
        self.setAccessibleName(_("Body figure"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def _transform(self) -> QTransform:
        scale = min(self.width() / WIDTH, self.height() / HEIGHT)
        left, top = (self.width() - scale * WIDTH) / 2, (self.height() - scale * HEIGHT) / 2
        return QTransform().translate(left, top).scale(scale, scale)

    def center_of(self, name: str) -> QPointF:
        shape, label = _drawn()[name]
        return self._transform().map(label if label.y() else shape.boundingRect().center())

    def _part_at(self, point: QPointF) -> str | None:
        point = self._transform().inverted()[0].map(point)
        return next(
            (name for name, shape in reversed(_shapes().items()) if name in self.looks and shape.contains(point)), None
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, font = colors(), self.font()
        outline = tinted(theme.line, theme.dim, 0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._transform())
            for name, shape in _shapes().items():
                if not (look := self.looks.get(name)):
                    continue
                edge = theme.accent if look.aimed else theme.alarm if look.crippled else outline
                painter.setPen(
                    QPen(edge, 2 if look.aimed else 1, Qt.PenStyle.DashLine if look.severed else Qt.PenStyle.SolidLine)
                )
                fill = (
                    tinted(theme.base, theme.alarm, 0.25)
                    if look.crippled
                    else theme.chosen
                    if look.aimed
                    else tinted(theme.base, theme.dim, min(0.4, 0.05 * look.dr))
                )
                painter.setBrush(QBrush() if look.severed else QBrush(fill))
                painter.drawPath(shape)
                if look.crippled and not look.severed:
                    painter.fillPath(shape, QBrush(theme.alarm, Qt.BrushStyle.BDiagPattern))
            font.setPixelSize(10)
            painter.setFont(font)
            painter.setPen(theme.text)
            for name, (_shape, at) in _drawn().items():
                if (look := self.looks.get(name)) and look.dr and at.y() and not look.severed:
                    painter.drawText(QRectF(at.x() - 15, at.y() - 7, 30, 14), CENTER, str(look.dr))
            painter.setPen(theme.dim)
            painter.drawText(QRectF(14, 219, 40, 15), CENTER, _("right"))
            painter.drawText(QRectF(54, 219, 40, 15), CENTER, _("left"))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (name := self._part_at(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), tip(self.looks[name].tip), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if name := self._part_at(event.position()):
            self.part_chosen.emit(name)


class BodyView(QStackedWidget):
    part_chosen = Signal(str)  # its name

    def __init__(self) -> None:
        super().__init__()
        self.figure, self.list = BodyFigure(), QListWidget()
        self._shown: tuple[object, ...] = ()
        self.list.setAccessibleName(_("Body parts"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self.figure.part_chosen.connect(self.part_chosen)
        self.addWidget(self.figure)
        self.addWidget(self.list)

    def sizeHint(self) -> QSize:
        return QSize(digits(self, 15), 100)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _choose(self, item: QListWidgetItem) -> None:
        self.part_chosen.emit(item.data(Qt.ItemDataRole.UserRole))

    def show_body(self, sheet: Sheet, crippled: tuple[Crippled, ...], aimed: tuple[str, ...]) -> None:
        if (sheet, crippled, aimed) == self._shown:
            return
        self._shown, by_id = (sheet, crippled, aimed), {each.part: each for each in crippled}

        def look_of(part: Part) -> Look:
            state = by_id.get(part.id)
            return Look(
                state,
                part.id in aimed,
                f"{crippling_text(state) if state else part.name}, DR {protection(sheet)[part.location.id].text}",
                protection(sheet)[part.location.id].dr(),
            )

        looks = {part.name: look_of(part) for part in parts(sheet).values()}
        humanoid = fits_the_figure(looks)
        self.setCurrentWidget(self.figure if humanoid else self.list)
        if humanoid:
            if looks != self.figure.looks:
                self.figure.update()
            self.figure.looks = looks
            return
        while self.list.count() > len(looks):
            self.list.takeItem(0)
        self.list.addItems([""] * (len(looks) - self.list.count()))
        for at, (name, look) in enumerate(looks.items()):
            item = self.list.item(at)
            item.setText(f"{'✕' if look.severed else '!'} {name}" if look.crippled else name)
            item.setText(item.text() + (f"  {look.dr}" if look.dr else ""))
            item.setData(Qt.ItemDataRole.UserRole, name)
            item.setData(Qt.ItemDataRole.ForegroundRole, colors().alarm if look.crippled else None)
            item.setToolTip(tip(look.tip))
            item.setSelected(look.aimed)
