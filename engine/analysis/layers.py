"""Where credit flows in from: the field it was earned in, and the field it came from."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from versarank.analysis.accounts import Account, account_of
from versarank.cache.packing import Arrays
from versarank.corpus.links import Floats, Ints
from versarank.corpus.model import Corpus
from versarank.ranking.fragments import default_method
from versarank.ranking.kernels import scatter
from versarank.ranking.network import Network
from versarank.ranking.ranking import Ranking
from versarank.ranking.ranks import largest
from versarank.runtime.parallel import map_threads

OTHER_FIELDS = "Other fields"
# Each field of a flow table costs a pass over the citations. OpenAlex has 252 subfields.
MOST_FIELDS = 300
_MOST_CELLS = 10_000_000  # of a table with a column for each field


def flow_table(
    ranking: Ranking, member: int | None = None, most: int = MOST_FIELDS
) -> pd.DataFrame:
    """Multilayer credit by `came_from` and `earned_in`, of one member or of all together."""
    whole = ranking.under("multilayer")
    network = whole.network

    def compute() -> Arrays:
        if member is not None:
            works = network.works_of(member)
            return traced(account_of(whole), works, np.ones(len(works)), most)
        takers = np.bincount(network.everyones_works()[1])
        works = np.flatnonzero(takers)
        return traced(account_of(whole), works, takers[works].astype(np.float64), most)

    return named_flows(whole.corpus, whole.of_network(("flow table", member, most), compute))


def traced(account: Account, works: Ints, times: Floats, most: int) -> Arrays:
    """The flows into these works. Beyond the `most` largest on each side, fields are pooled."""
    size = len(account.network.corpus.field_names)
    owner, field, part = account.earning_fields(works)
    part *= times[owner]
    earning = leading_fields(np.bincount(field, account.shares(works)[owner] * part, size), most)
    target = _pooled(earning, size)[field]
    targets = np.unique(target)

    def into(one: int) -> Floats:
        parts = np.bincount(owner[target == one], part[target == one], len(works))
        chosen = np.flatnonzero(parts)
        return np.array(account.origins(works[chosen], parts[chosen].astype(np.float64)))

    rows = map_threads(into, targets.tolist(), "Tracing credit to its fields")
    flows = np.reshape(rows, (len(targets), 2, size))
    origins = np.union1d(earning, leading_fields(flows.sum(axis=(0, 1)), most))
    pooled = np.delete(flows, origins, axis=2).sum(axis=2, keepdims=True)
    flows = np.concatenate([flows[:, :, origins], pooled], axis=2)
    row, column = np.nonzero(flows.sum(axis=1))
    return {
        "came_from": np.append(origins, size)[column],
        "earned_in": targets[row],
        "from_publishing": flows[row, 0, column],
        "from_citations": flows[row, 1, column],
    }


def named_flows(corpus: Corpus, flows: Arrays) -> pd.DataFrame:
    frame = pd.DataFrame(
        {
            **{side: field_labels(corpus, flows[side]) for side in ("came_from", "earned_in")},
            "credit": flows["from_publishing"] + flows["from_citations"],
            **{part: flows[part] for part in ("from_publishing", "from_citations")},
        }
    )
    return frame.sort_values("credit", ascending=False, kind="stable", ignore_index=True)


def earned_in(ranking: Ranking, rows: Ints) -> pd.DataFrame:
    """These rows' credit by the default method, with a column for each field it was earned in."""
    account = account_of(ranking.under(default_method(ranking.corpus)))
    columns, column_of = _columns(account.network, len(rows))
    row, works = account.network.works_of_each(ranking.members[rows])
    owner, field, part = account.earning_fields(works)
    cells = row[owner] * len(columns) + column_of[field]
    credit = np.bincount(cells, account.shares(works)[owner] * part, len(rows) * len(columns))
    return _frame(ranking.corpus, credit.reshape(len(rows), len(columns)), columns)


def came_from(ranking: Ranking, rows: Ints) -> pd.DataFrame:
    """These rows' credit by the default method, with a column for each field it came from."""
    account = account_of(ranking.under(default_method(ranking.corpus)))
    network = account.network
    columns, column_of = _columns(network, len(rows))
    credit = np.empty((len(rows), len(columns)))

    def backwards(row: int) -> None:
        works = network.works_of(ranking.members[rows[row]])
        origins = np.add(*account.origins(works, np.ones(len(works))))
        credit[row] = np.bincount(column_of, origins, len(columns))

    def forwards(column: int) -> None:
        seed = _fields_among(network, column_of == column)
        credit[:, column] = network.collect(network.shares(network.solve(seed)))[rows]

    # A pass serves one row or one column, so take whichever there are fewer of.
    one_pass: Callable[[int], None] = backwards if len(rows) < len(columns) else forwards
    map_threads(one_pass, range(min(credit.shape)), "Tracing credit to its fields")
    return _frame(ranking.corpus, credit, columns)


def _field_sizes(network: Network) -> Floats:
    """How many of the network's works carry each field."""
    corpus, ones = network.corpus, np.ones(len(network.field_counts))
    return scatter(corpus.fields, network.works.start, ones, len(corpus.field_names))


def _columns(network: Network, row_count: int) -> tuple[Ints, Ints]:
    """The fields that get a column, and each field's column. If too many, the smallest pool."""
    sizes = _field_sizes(network)
    columns = leading_fields(sizes, max(_MOST_CELLS // max(row_count, 1), 30))
    if len(columns) < len(network.fields):
        columns = np.append(columns, len(sizes))
    # A field that does not occur has nothing to add to the column that it lands in.
    places = columns.searchsorted(_pooled(columns[columns < len(sizes)], len(sizes)))
    return columns, np.minimum(places, len(columns) - 1)


def _fields_among(network: Network, wanted: np.ndarray) -> Ints:
    """How many of the wanted fields each work has."""
    fields = network.corpus.fields
    span = fields.span(network.works)
    having = fields.rows[span][wanted[fields.targets[span]]] - network.works.start
    return np.bincount(having, minlength=len(network.field_counts))


def leading_fields(amounts: np.ndarray, most: int) -> Ints:
    """The fields with the largest amounts, ascending."""
    return np.sort(largest(amounts, min(most, int(np.count_nonzero(amounts)))))


def _pooled(kept: Ints, size: int) -> Ints:
    """For each field, itself if it is kept, and otherwise the number after the last field."""
    pooled = np.full(size, size)
    pooled[kept] = kept
    return pooled


def field_labels(corpus: Corpus, fields: Ints) -> np.ndarray:
    """Their names. The number after the last field stands for those that are pooled."""
    return np.array([*corpus.field_names, OTHER_FIELDS], object)[fields]


def _frame(corpus: Corpus, credit: np.ndarray, columns: Ints) -> pd.DataFrame:
    return pd.DataFrame(credit, columns=field_labels(corpus, columns), dtype=np.float64, copy=False)
