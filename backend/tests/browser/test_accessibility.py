from support.arena import play
from support.product import ok


def test_axe_finds_no_serious_fault_in_light_or_dark(page, user, product, serious_faults):
    _world, rows = play(product.provider, rows=60)
    dataset = product.dataset(("q", "expected"), *rows[1:])
    product.evaluator(dataset, "scanned")
    first, second = (product.version(dataset, system=text) for text in ("Route it.", "Sort it."))
    product.run(first)
    product.run(second, positions=[1, 2, 4])
    product.label(product.cells(dataset, first)[0], thumb="down", note="Wrong queue")
    ok(product.http.post(f"/versions/{first}/promote", json={"name": "scanned"}))
    options = {"max_calls": 120, "reflection_model": product.model("reflect")}
    body = {"versions": [first], "options": options}
    run = ok(product.http.post(f"/datasets/{dataset}/optimizations", json=body))
    product.finish(run["job"])

    base = f"/datasets/{dataset}"
    screens = {
        "/": "Imported",
        "/models": "Embedded model",
        "/prompts": "From Python",
        base: "Wrong queue",
        f"{base}?tab=history&open=1": "Messages sent",
        f"{base}/evaluators?edit=judge": "Criteria",
        f"{base}/optimize": "Proposals",
        f"{base}/optimize/{run['id']}?tab=cost": "Rows run",
        f"{base}/optimize/{run['id']}?tab=rows&candidate=1": "Against its parent",
    }
    faults = {}
    for address, landmark in screens.items():
        page.goto(address)
        user.sees(landmark)
        faults[address] = serious_faults()
    page.goto("/import")
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"q,expected\none,1\n"}
    page.locator("input[type=file]").set_input_files(file)
    user.sees("Import 1 row")
    faults["/import"] = serious_faults()
    assert not any(faults.values()), "\n".join(f"{k}: {v}" for k in faults for v in faults[k])
