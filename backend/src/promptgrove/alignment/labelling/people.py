"""Who has labelled, and how well they agree with one another."""

from collections import defaultdict
from itertools import combinations

from sqlmodel import col, select

from promptgrove.alignment.labelling.schemas import Labeller, People, PeopleAgreement
from promptgrove.db.database import require
from promptgrove.db.tables.annotations import Annotation
from promptgrove.db.tables.datasets import Dataset
from promptgrove.labels.verdicts import Text
from promptgrove.stats.agreement import measure_agreement
from promptgrove.workspace.folder import Workspace

MOST_COMPARED = 20  # the busiest, since pairs grow with the square


def people_of(workspace: Workspace, dataset_id: int) -> People:
    query = select(Annotation.author, Annotation.position, Annotation.digest, Annotation.thumb)
    thumbs = query.where(Annotation.dataset_id == dataset_id, col(Annotation.thumb).is_not(None))
    votes: dict[str, dict[Text, bool]] = defaultdict(dict)
    with workspace.db.read() as session:
        require(session, Dataset, dataset_id)
        for author, position, digest, thumb in session.exec(thumbs):
            votes[author][position, digest] = thumb == "up"
    authors = sorted(votes, key=lambda author: (-len(votes[author]), author))
    pairs = []
    for one, other in combinations(authors[:MOST_COMPARED], 2):
        if shared := votes[one].keys() & votes[other].keys():
            found = measure_agreement(
                ((votes[one][text], votes[other][text]) for text in shared),
                (position for position, _ in shared),
            )
            extra = {"authors": (one, other), "agreed": found.agreed.hits}
            pairs.append(PeopleAgreement.model_validate(vars(found) | extra))
    ups = {author: sum(votes[author].values()) for author in authors}
    labellers = [Labeller(author=a, up=up, down=len(votes[a]) - up) for a, up in ups.items()]
    return People(labellers=labellers, pairs=pairs)
