"""How deadly the open encounter is, beside the same with other numbers or house rules."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFormLayout, QProgressBar, QWidget

from engine.campaign import forecast, play
from engine.campaign.forecast_run import Run
from engine.campaign.model import Campaign
from engine.errors import Refusal
from engine.forecast_report import precision_text
from engine.rules.state.house_rules import HouseRules
from engine.translation import _
from gui.dialogs.house_rules import HouseRulesDialog
from gui.document import Document
from gui.views.forecast_chart import ForecastChart
from gui.widgets import Dialog, Label, button, column, combo, digits, holding, row, scrolling, spin

_POLL_MS, _RESTART_MS = 60, 250
_COUNTS = (forecast.USUAL_FIGHTS, 10_000, 50_000)


class ForecastDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, _("Forecast"), 165, 38)
        self._document, self._campaign, self._rules = document, document.campaign, document.campaign.rules
        self._run: Run | None = None
        self._scenes: list[tuple[ForecastChart, Campaign]] = []  # that are being fought
        self._poll, self._soon = QTimer(self, interval=_POLL_MS), QTimer(self, interval=_RESTART_MS, singleShot=True)
        kinds, form = forecast.npc_kinds(self._campaign), QFormLayout()
        self.counts = {
            key: spin(self._campaign.sheets[key].name, 0, forecast.MAX_FIGHTERS, len(copies))
            for key, copies in kinds.items()
        }
        for key, box in self.counts.items():
            form.addRow(Label(self._campaign.sheets[key].name[:18]), box)
            box.valueChanged.connect(lambda: self._soon.start())
        self.rules_button = button(_("Other House &Rules…"), self._choose_rules, _("Only for this forecast"))
        self.fights = combo(_("Fights"), ((_("{:,} fights").format(each), each) for each in _COUNTS))
        self.fights.activated.connect(self.start)
        self.progress, self.stop_button = QProgressBar(), button(_("&Stop"), self.stop)
        self.use_button = button(_("&Use These Changes"), self._use)
        self.progress.setAccessibleName(_("Progress"))
        self.charts = ForecastChart(_("As it stands")), ForecastChart(_("With your changes"))
        self._notes = Label(dim=True, wrap=True).yielding()
        side = holding(
            column(
                Label(_("What if there were"), bold=True),
                (scrolling(holding(form)), 1),
                self.rules_button,
                self.use_button,
                self.fights,
                self.progress,
                self.stop_button,
            )
        )
        side.setFixedWidth(digits(self, 30))
        charts = scrolling(holding(row(*((each, 1) for each in self.charts), spacing=10)))
        self.setLayout(column((row(side, (charts, 1), spacing=10), 1), self._notes, self.footer(), margin=12))
        self._poll.timeout.connect(self._gather)
        self._soon.timeout.connect(self.start)
        self.finished.connect(self.stop)
        document.refused.connect(self.complain)
        self.start()

    @property
    def is_running(self) -> bool:
        return self._run is not None or self._soon.isActive()

    def _choose_rules(self) -> None:
        def take(rules: HouseRules) -> None:
            self._rules = rules
            self.start()

        HouseRulesDialog(self, self._rules, take).open()

    def _changed(self, campaign: Campaign) -> Campaign:
        campaign = forecast.with_counts(campaign, {key: box.value() for key, box in self.counts.items()})
        return campaign if self._rules == campaign.rules else play.with_rules(campaign, self._rules)

    def _use(self) -> None:
        if self._document.do(_("Change the Encounter"), self._changed):
            self.accept()

    def start(self) -> None:
        self.stop()
        fights, (as_it_stands, otherwise) = self.fights.currentData(), self.charts
        is_known = as_it_stands.forecast is not None and as_it_stands.forecast.fights == fights
        otherwise.show_forecast(None)
        try:
            usual = forecast.scene_of(self._campaign)
            is_changed = (changed := self._changed(usual)) is not usual
            self._scenes = [(otherwise, forecast.scene_of(changed))] if is_changed else []
        except Refusal as refusal:
            self.complain(str(refusal))
            return
        if not is_known:
            as_it_stands.show_forecast(None)
            self._scenes.insert(0, (as_it_stands, usual))
        otherwise.setVisible(is_changed)
        self.use_button.setEnabled(is_changed)
        self._notes.setText(" ".join(forecast.left_out(usual)))
        if as_it_stands.forecast and not self._scenes:
            self.message.say(precision_text(as_it_stands.forecast))
            return
        self._run = Run([scene for _chart, scene in self._scenes], fights, seed=1, start="spawn")
        self.message.say(_("Fighting…"))
        self.progress.setRange(0, self.fights.currentData())
        self.progress.setValue(0)
        self.stop_button.setEnabled(True)
        self._poll.start()

    def _gather(self) -> None:
        if run := self._run:
            try:
                is_going = run.gather()
            except Refusal as refusal:
                self.stop()
                self.complain(str(refusal))
                return
            for (chart, scene), tally in zip(self._scenes, run.tallies, strict=True):
                if tally.fights:
                    chart.show_forecast(found := forecast.forecast_of(scene, tally))
                    self.message.say(precision_text(found))
                    self.progress.setValue(tally.fights)
            if not is_going:
                self.stop()

    def stop(self) -> None:
        """The figures so far stay."""
        self._poll.stop()
        self._soon.stop()
        self.stop_button.setEnabled(False)
        if self._run:
            self._run.stop()
            self._run = None
