"""One shape for a decision, with every choice in it, and one summary for lists and statistics.

Decisions that are already stored get their choices from the ids that they list, the desk's task
that made them, and their waivers. A claim that the desk stored as waived becomes confirmed.
"""

import re
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

from copydesk.core.result import Edit, Finding, Result

revision = "0009"
down_revision = "0007"

Json = dict[str, Any]
Items = dict[str, Edit | Finding]


def upgrade() -> None:
    _change_tables()
    connection, tables = op.get_bind(), sa.MetaData()
    tables.reflect(connection)
    run, task, choice = (tables.tables[name] for name in ("run", "task", "choice"))

    def result_of(run_id: str) -> Any:
        return connection.scalars(sa.select(run.c.result).filter_by(id=run_id)).one()

    sent: dict[str, Json] = {}
    for row in connection.execute(sa.select(task).order_by(task.c.asked_at)).all():
        if row.decision:
            made = _from_form(row.decision, _items(result_of(row.run_id)))
            made |= {"by": row.editor, "via": "desk"}
            op.execute(task.update().filter_by(id=row.id).values(decision=made))
            sent |= {row.run_id: made} if row.state in ("done", "pending") else {}
    op.execute(choice.delete().filter_by(state="sent"))
    for row in connection.execute(sa.select(choice).filter_by(value="waive")).all():
        if _is_unconfirmed(_items(result_of(row.run_id)).get(row.field)):
            op.execute(choice.update().filter_by(id=row.id).values(value="confirm"))
    closed = sa.select(run.c.id, run.c.article, run.c.finished_at).order_by(run.c.finished_at)
    closed = closed.where(run.c.outcome.in_(("approved", "rejected", "superseded")))
    for row in connection.execute(closed).all():
        if (result := result_of(row.id)).get("decision"):
            _convert(connection, tables.tables, row, result, sent.get(row.id, {}))
        elif result["outcome"] == "superseded":
            later = sa.select(run.c.id).filter_by(article=row.article)
            later = later.where(run.c.outcome != "error", run.c.finished_at > row.finished_at)
            if not connection.scalars(later).first():
                stalled = {"kind": "changed", "why": f"{row.article} has changed"}
                place = {"article": row.article, "run_id": row.id, "at": row.finished_at}
                op.execute(tables.tables["stalled"].insert().values(**stalled, **place))


def _change_tables() -> None:
    no = sa.false()
    op.add_column("run", sa.Column("evidence_hash", sa.String))
    op.add_column("run", sa.Column("delivered_version", sa.String))
    op.add_column("run", sa.Column("taken_back", sa.Boolean, nullable=False, server_default=no))
    op.add_column("choice", sa.Column("bulk", sa.Boolean, nullable=False, server_default=no))
    op.execute("ALTER TABLE task RENAME COLUMN answer TO decision")
    op.drop_table("listing")
    # Only the figures of deleted runs are kept. The rest are made again when they are needed.
    op.execute("DELETE FROM ledger WHERE run_id IN (SELECT id FROM run)")
    op.rename_table("ledger", "summary")
    with op.batch_alter_table("summary") as summary:
        summary.drop_column("undone")
        summary.drop_column("waived")
        summary.add_column(sa.Column("asked", sa.Integer))
        summary.add_column(sa.Column("words", sa.String))
        summary.add_column(sa.Column("details", sa.JSON))
    op.create_index("ix_summary_outcome", "summary", ["outcome", "run_id"])
    texts = "by via gate rule category hard_fail quote wording passage match"
    op.create_table(
        "recorded_choice",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("run_id", sa.String, sa.ForeignKey("run.id"), nullable=False, index=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("bulk", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.String, nullable=False) for name in ("article", "verb", "pick")),
        *(sa.Column(name, sa.String) for name in texts.split()),
    )
    op.create_table(
        "stalled",
        sa.Column("article", sa.String, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("why", sa.String, nullable=False),
        sa.Column("run_id", sa.String),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )


def _convert(connection: sa.Connection, tables: Any, row: Any, result: Json, sent: Json) -> None:
    """Rewrite one run's decision, its waivers and the run that followed it."""
    run, waiver, old, items = tables["run"], tables["waiver"], result["decision"], _items(result)
    waivers = connection.execute(sa.select(waiver).filter_by(run_id=row.id)).all()
    sent = sent if old.get("via") == "desk" else {}
    choices = sent.get("choices") or _listed_choices(old, items, [one.waiver for one in waivers])
    verb = "approve" if old.get("approving") else "send-back" if old.get("sent_back") else None
    verb = verb or ("grade" if sent.get("verb") == "grade" else old["action"])
    result["decision"] = old | {"verb": verb, "choices": choices, "text": sent.get("text")}
    op.execute(run.update().filter_by(id=row.id).values(result=result))
    made = {"run_id": row.id, "article": row.article, "at": datetime.fromisoformat(old["at"])}
    made |= {"verb": verb, "by": old.get("by"), "via": old.get("via")}
    for id, chosen in choices.items():
        item, pick = items[id], chosen["pick"]
        values = made | item.model_dump(include={"gate", "rule", "category", "hard_fail"})
        values |= {"pick": pick, "bulk": chosen.get("bulk", False), "quote": item.quote}
        values["wording"] = item.offered if pick in ("undo", "accept") else chosen.get("words")
        if pick != "keep":
            op.execute(tables["recorded_choice"].insert().values(values))
    confirmed = [items[id] for id, chosen in choices.items() if chosen["pick"] == "confirm"]
    claims = {(finding.rule, finding.why) for finding in confirmed}
    sourced = (finding for finding in result["findings"] if finding.get("evidence"))
    seen = {(f["why"], f["quote"]): f["evidence"][0]["quote"] for f in sourced}
    for one in waivers:
        change = waiver.update().filter_by(id=one.id)
        if (one.waiver["rule"], one.waiver["why"]) in claims:
            op.execute(change.values(waiver=one.waiver | {"confirms": True}))
        elif quote := seen.get((one.waiver["why"], one.waiver.get("quote"))):
            op.execute(change.values(waiver=one.waiver | {"nearest": quote, "against": quote}))
    later = sa.select(run.c.id, run.c.result).filter_by(article=row.article)
    for id, following in connection.execute(later.where(run.c.outcome.is_not(None))).all():
        if id == old.get("next_run"):
            following["approval"] = old | {"verb": verb}
        for dismissal in following.get("dismissed", []):
            if (dismissal["rule"], dismissal["why"]) in claims:
                dismissal["confirms"] = True
                waived = rf"\AA person waived(.*): {re.escape(dismissal['why'])}\Z"
                notes = following["notes"]
                following["notes"] = [re.sub(waived, r"A person confirmed\1.", n) for n in notes]
        if claims or id == old.get("next_run"):
            op.execute(run.update().filter_by(id=id).values(result=following))


def _listed_choices(old: Json, items: Items, waivers: list[Json]) -> Json:
    """Rebuild a decision's choices from its ids and waivers, when no desk form was saved."""
    choices: Json = {id: {"pick": "undo"} for id in old.get("undone", [])}
    choices |= {id: {"pick": "waive"} for id in old.get("waived", [])}
    spots = {(one["rule"], one["quote"], one["start"]): one for one in waivers}
    for id, item in sorted(items.items(), key=lambda pair: isinstance(pair[1], Edit)):
        spot = next((spot for spot in spots if spot[:2] == (item.rule, item.quote)), None)
        if spot and id not in choices:
            if spots.pop(spot).get("confirms"):
                choices[id] = {"pick": "confirm", "bulk": True}
            elif "waived" not in old:  # the first release listed no ids
                choices[id] = {"pick": "undo" if isinstance(item, Edit) else "waive"}
    return choices


def _from_form(asked: Json, items: Items) -> Json:
    """A decision, from the fields of the desk's form."""
    fields, choices = asked["fields"], {}
    for id, item in items.items():
        pick, words = fields.get(id, "keep"), fields.get(f"{id}.words")
        pick = "confirm" if pick == "waive" and _is_unconfirmed(item) else pick
        if words or pick not in ("keep", "reword", "rewrite"):
            choices[id] = {"pick": pick, "words": words}
    note, text = fields.get("note", "").strip(), fields.get("text")
    return {"verb": asked["verb"], "choices": choices, "note": note, "text": text}


def _is_unconfirmed(item: Edit | Finding | None) -> bool:
    return isinstance(item, Finding) and item.not_confirmed


def _items(stored: Json) -> Items:
    """A result's edits and findings by id. The first release's get their ids as they are read."""
    result = Result.model_validate(stored)
    items: list[Edit | Finding] = [*result.edits, *result.findings]
    return {item.id: item for item in items}
