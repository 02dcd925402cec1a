"""One shape for a decision, with every choice in it, and one summary for lists and statistics.

Decisions that are already stored get their choices from the ids that they list, the desk's task
that made them, and their waivers. A claim that the desk stored as waived becomes confirmed.
"""

import hashlib
import re
from collections import Counter
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0007"

Json = dict[str, Any]
_TIME = sa.DateTime(timezone=True)
_CLAIM_RULES = (
    *("refuted-claim", "unsupported-claim", "disputed-claim", "overstated-claim"),
    *("misquotation", "wrong-citation"),
)
_CHOICE_TEXTS = (
    "by",
    "via",
    "gate",
    "rule",
    "category",
    "hard_fail",
    "quote",
    "wording",
    "passage",
)


def upgrade() -> None:
    _change_tables()
    connection, tables = op.get_bind(), sa.MetaData()
    tables.reflect(connection)
    run, task, choice = (tables.tables[name] for name in ("run", "task", "choice"))

    def result_of(run_id: str) -> Json:
        return _with_ids(connection.scalars(sa.select(run.c.result).filter_by(id=run_id)).one())

    sent: dict[str, Json] = {}
    for row in connection.execute(sa.select(task).order_by(task.c.asked_at)).all():
        if row.decision:
            made = _from_form(row.decision, result_of(row.run_id))
            made |= {"by": row.editor, "via": "desk"}
            connection.execute(task.update().filter_by(id=row.id).values(decision=made))
            sent |= {row.run_id: made} if row.state in ("done", "pending") else {}
    connection.execute(choice.delete().filter_by(state="sent"))
    for row in connection.execute(sa.select(choice).filter_by(value="waive")).all():
        if row.field in _unconfirmed(result_of(row.run_id)):
            connection.execute(choice.update().filter_by(id=row.id).values(value="confirm"))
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
                connection.execute(tables.tables["stalled"].insert().values(**stalled, **place))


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
    op.create_table(
        "recorded_choice",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("run_id", sa.String, sa.ForeignKey("run.id"), nullable=False, index=True),
        sa.Column("at", _TIME, nullable=False),
        sa.Column("bulk", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.String, nullable=False) for name in ("article", "verb", "pick")),
        *(sa.Column(name, sa.String) for name in (*_CHOICE_TEXTS, "match")),
    )
    op.create_table(
        "stalled",
        sa.Column("article", sa.String, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("why", sa.String, nullable=False),
        sa.Column("run_id", sa.String),
        sa.Column("at", _TIME, nullable=False),
    )


def _convert(connection: sa.Connection, tables: Any, row: Any, result: Json, sent: Json) -> None:
    """Rewrite one run's decision, its waivers and the run that followed it."""
    run, waiver, old = tables["run"], tables["waiver"], result["decision"]
    waivers = connection.execute(sa.select(waiver).filter_by(run_id=row.id)).all()
    sent = sent if old.get("via") == "desk" else {}
    choices = sent.get("choices") or _listed_choices(result, [one.waiver for one in waivers])
    verb = "approve" if old.get("approving") else "send-back" if old.get("sent_back") else None
    verb = verb or ("grade" if sent.get("verb") == "grade" else old["action"])
    result["decision"] = old | {"verb": verb, "choices": choices, "text": sent.get("text")}
    connection.execute(run.update().filter_by(id=row.id).values(result=result))
    items = {item["id"]: item for item in (*result["edits"], *result["findings"])}
    for id, chosen in choices.items():
        item, pick = items[id], chosen["pick"]
        offered = item.get("replacement") if item.get("suggestion") is None else item["suggestion"]
        wording = {"undo": item.get("after"), "accept": offered}.get(pick, chosen.get("words"))
        values = {name: (item | old).get(name) for name in _CHOICE_TEXTS} | {"by": old.get("by")}
        values |= {"quote": item.get("before", item.get("quote")), "wording": wording}
        values |= {"run_id": row.id, "article": row.article, "verb": verb, "pick": pick}
        values |= {"at": datetime.fromisoformat(old["at"]), "bulk": chosen.get("bulk", False)}
        if pick != "keep":
            connection.execute(tables["recorded_choice"].insert().values(values))
    confirmed = [items[id] for id, chosen in choices.items() if chosen["pick"] == "confirm"]
    claims = {(finding["rule"], finding["why"]) for finding in confirmed}
    sourced = (finding for finding in result["findings"] if finding.get("evidence"))
    seen = {(f["why"], f["quote"]): f["evidence"][0]["quote"] for f in sourced}
    for one in waivers:
        if (one.waiver["rule"], one.waiver["why"]) in claims:
            confirming = one.waiver | {"confirms": True}
            connection.execute(waiver.update().filter_by(id=one.id).values(waiver=confirming))
        elif quote := seen.get((one.waiver["why"], one.waiver.get("quote"))):
            tied = one.waiver | {"nearest": quote, "against": quote}
            connection.execute(waiver.update().filter_by(id=one.id).values(waiver=tied))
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
            connection.execute(run.update().filter_by(id=id).values(result=following))


def _listed_choices(result: Json, waivers: list[Json]) -> Json:
    """The choices of a decision that no form is left for."""
    old = result["decision"]
    choices: Json = {id: {"pick": "undo"} for id in old.get("undone", [])}
    choices |= {id: {"pick": "waive"} for id in old.get("waived", [])}
    spots = {(one["rule"], one["quote"], one["start"]): one for one in waivers}
    for item in (*result["findings"], *result["edits"]):
        key = item.get("rule"), item.get("before", item.get("quote"))
        if item["id"] not in choices and (spot := next((s for s in spots if s[:2] == key), None)):
            if spots.pop(spot).get("confirms"):
                choices[item["id"]] = {"pick": "confirm", "bulk": True}
            elif "waived" not in old:  # the first release listed no ids
                choices[item["id"]] = {"pick": "undo" if "before" in item else "waive"}
    return choices


def _from_form(asked: Json, result: Json) -> Json:
    """A decision, from the fields of the desk's form."""
    fields, unconfirmed, choices = asked["fields"], _unconfirmed(result), {}
    for id in (item["id"] for item in (*result["edits"], *result["findings"])):
        pick, words = fields.get(id, "keep"), fields.get(f"{id}.words")
        pick = "confirm" if pick == "waive" and id in unconfirmed else pick
        if words or pick not in ("keep", "reword", "rewrite"):
            choices[id] = {"pick": pick, "words": words}
    note, text = fields.get("note", "").strip(), fields.get("text")
    return {"verb": asked["verb"], "choices": choices, "note": note, "text": text}


def _unconfirmed(result: Json) -> set[str]:
    claims = (f for f in result["findings"] if f["gate"] == "facts" and f["rule"] in _CLAIM_RULES)
    return {claim["id"] for claim in claims if (claim.get("doubt") or 0) < 0.5}


def _with_ids(result: Any) -> Json:
    """The result, with the ids that the first release's edits and findings get when read."""
    for prefix, items in (("e", result["edits"]), ("f", result["findings"])):
        seen: Counter[str] = Counter()
        for item in items:
            words = (
                (item["round"], item["before"], item["after"]) if prefix == "e" else item["quote"]
            )
            key = ascii(("", item["gate"], item["rule"], words))
            seen[key] += 1
            digest = hashlib.sha256(f"{key}{seen[key]}".encode()).hexdigest()
            item.setdefault("id", f"{prefix}-{digest[:12]}")
    return dict(result)
