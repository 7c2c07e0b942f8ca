"""The chance of being out of the fight after each of twenty hits, under this house rule and under standard HP."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from engine.campaign import play
from engine.errors import Refusal
from engine.rules.analysis.odds import hit_odds
from engine.rules.analysis.repeated_hits import HITS, standard_curve, threshold_curve
from engine.rules.wording.chances import level_chances, outcome_chances
from engine.text import percent
from engine.translation import _
from gui.busy import stoppable
from gui.document import Document
from gui.models.grid import Cell, FixedModel, Heading
from gui.theme import colors
from gui.views.cells import CENTER, LEFT, RIGHT
from gui.views.grid import Grid
from gui.widgets import Dialog, Label, LineEdit, button, column, digits, row

_MOST_SECONDS = 4
_SERIES = (_("Threshold Injury"), _("Standard HP"))


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.curves: Sequence[Sequence[Fraction]] = ()
        self.setAccessibleName(_("Chart of the chances in the table beside it"))
        self.setMinimumSize(digits(self, 44), 220)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line, digit = colors(), self.fontMetrics().height(), digits(self, 1)
        plot = QRectF(self.rect()).adjusted(6 * digit, 2.4 * line, -2 * digit, -2.6 * line)

        def at(hits: float, chance: float) -> QPointF:
            return QPointF(plot.left() + plot.width() * (hits - 1) / (HITS - 1), plot.bottom() - plot.height() * chance)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), theme.base)
            for quarter in range(5):
                painter.setPen(theme.line)
                painter.drawLine(at(1, quarter / 4), at(HITS, quarter / 4))
                painter.setPen(theme.dim)
                painter.drawText(
                    QRectF(0, at(1, quarter / 4).y() - line / 2, 5 * digit, line), RIGHT, percent(quarter / 4)
                )
            for hits in (1, *range(5, HITS + 1, 5)):
                painter.drawText(QRectF(at(hits, 0).x() - 20, plot.bottom() + 4, 40, line), CENTER, str(hits))
            painter.drawText(QRectF(plot.left(), plot.bottom() + line + 4, plot.width(), line), CENTER, _("Hits taken"))
            pens = QPen(theme.alarm, 2.5), QPen(theme.accent, 2, Qt.PenStyle.DashLine)
            for place, (curve, pen, name) in enumerate(zip(filter(None, self.curves), pens, _SERIES, strict=False)):
                points, key = (
                    [at(hits, float(chance)) for hits, chance in enumerate(curve, 1)],
                    QPointF(plot.left() + place * 24 * digit, 1.1 * line),
                )
                painter.setPen(pen)
                painter.drawPolyline(points)
                painter.drawLine(key, key + QPointF(4 * digit, 0))
                painter.setPen(QPen(pen.color(), 6, c=Qt.PenCapStyle.RoundCap))
                painter.drawPoints(points)
                painter.setPen(theme.text)
                painter.drawText(QRectF(key.x() + 5 * digit, key.y() - line / 2, 19 * digit, line), LEFT, name)


class OddsDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, text: str) -> None:
        super().__init__(parent, _("Odds"), 116, 38)
        self._document = document
        self.line = LineEdit(_("Hit line"), "2d cut")
        self.line.setText(text)
        go = button(_("Work Out"), self.work_out)
        go.setDefault(True)
        self.once, self._heading, self.chart = Label(wrap=True).yielding(), Label(bold=True).yielding(), Chart()
        self.model = FixedModel(
            self, [Heading(_("Hits"), 0), Heading(_("Threshold"), 9, right=True), Heading(_("Standard"), 9, right=True)]
        )
        table = Grid(document, self.model, _("Chances")).as_list()
        table.least_width = 4
        table.setFixedWidth(digits(self, 30))
        method = _(
            "Out of the fight means unconscious or dead. The character starts unhurt and takes one turn of action "
            "after each hit. Where the location is rolled, each hit finds a part that is still sound."
        )
        top, body = row(Label(_("Hit")), (self.line, 1), go), row((self.chart, 1), table)
        self.setLayout(
            column(
                top,
                self.once,
                self._heading,
                (body, 1),
                Label(method, dim=True, wrap=True),
                self.footer(),
                margin=12,
                spacing=8,
            )
        )
        QTimer.singleShot(0, self, self.work_out)

    def work_out(self) -> None:
        campaign = self._document.campaign
        self.once.clear()
        self.message.say(_("Working it out…"))
        try:
            who, line = next(iter(play.aim(campaign, self._document.selected, self.line.text()).items()))
            character = campaign.in_play(who)
            with stoppable(_("Odds"), _MOST_SECONDS):
                odds = hit_odds(character, line)
                self.once.setText(_("Taken now: {}").format(f"{level_chances(odds)}\n{outcome_chances(odds)}"))
                self.chart.curves = [curve(character, line) for curve in (threshold_curve, standard_curve)]
        except Refusal as refusal:
            self.chart.curves = ()
            self.complain(str(refusal))
        else:
            self.message.say("")
            self._heading.setText(_("The chance that {} is out of the fight").format(campaign.name_of(who)))
        columns = ([percent(chance) for chance in curve] for curve in self.chart.curves)
        rows = enumerate(zip_longest(*columns, fillvalue="–"), 1)
        self.model.show([(Cell(str(hits)), *(Cell(text, right=True) for text in chances)) for hits, chances in rows])
        self.chart.update()
