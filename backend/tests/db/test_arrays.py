import numpy as np
from sqlalchemy import select

from promptgrove.db.arrays import fetch_array
from promptgrove.db.bulk import insert_columns
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output
from support.site import BOTH, on


@on(*BOTH)
def test_columns_come_back_bit_for_bit_and_in_the_order_asked_for(site):
    draw, database = np.random.default_rng(0), site.workspace.db
    costs = [None, 0.0, 1.0, -1.0, 1 / 3, *(10 ** draw.uniform(-9, 9, 55)).tolist()]
    digests = [-(2**63), 2**63 - 1, *draw.integers(-(2**63), 2**63, 58).tolist()]
    same = dict.fromkeys(("repeat", "generation", "status", "input_tokens", "output_tokens"), 0)
    same |= {"version_id": 1, "reasoning": "", "text": "word"}
    with database.write() as session:
        session.add(Dataset(name="d", columns=[], roles={}))
        session.flush()
        session.add(Version(dataset_id=1))
        session.flush()
        columns = {"position": range(60), "cost": costs, "digest": digests}
        insert_columns(session, Output, columns | {name: [own] * 60 for name, own in same.items()})

    query = select(Output.cost, Output.digest, Output.text).order_by(Output.position.desc())
    kinds = {"cost": "f8", "digest": "i8", "text": "S4"}
    found = fetch_array(database, query, kinds)[::-1]
    np.testing.assert_array_equal(found["cost"], np.array(costs, float))
    assert (found["digest"].tolist(), set(found["text"])) == (digests, {b"word"})
    assert len(fetch_array(database, query.where(Output.position < 0), kinds)) == 0
