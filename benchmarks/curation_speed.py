"""Times the queue in Chromium, on a synthetic store of 300,000 articles and as many candidates.

PYTHONPATH=tests python benchmarks/curation_speed.py SCRATCH_FOLDER

A curator approves and rejects alternately, a second apart: alone, and then while another process lands articles.
"""

import sys
import time
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from support.browser import chromium, serving, visiting
from support.news import story
from support.product import Product
from support.warehouse import land, new_store

ARTICLES = 300_000
DECISIONS = 24

FILL_ARTICLES = """
insert into stored_articles by name
select
    id(i) as article_id, ['fox', 'nyt', 'hpo'][i % 3 + 1] as outlet, 'https://news.example/' || i as url,
    'Senate votes on bill ' || i as title, date '2010-01-01' + (i // 83)::integer as published_on,
    i || ' ' || body as text, sha256(i || ' ' || body) as text_sha256, 600 as word_count, true as is_political,
    '' as political_evidence, 'import' as source, '' as source_file, i as source_offset, '' as revision
from range($start, $start + 20000) as numbers(i)
inner join (select unnest($bodies) as body, unnest(range(1000)) as kind) on kind = i % 1000
order by i
"""
FILL_PROPOSALS = """
insert into proposals
select date '2010-01-01', id(concat_ws(chr(10), a, b, c)), a, b, c,
    0.5, hash(i) % 1000 / 1000 / (k + 1), k = 0, false, ['vote']
from (
    select i, k, id(i) as a,
        id((i + 1 + 3 * (k = 1)::integer) % $all) as b, id((i + 2 + 3 * (k = 2)::integer) % $all) as c
    from range(0, $all, 3) as firsts(i), range(3) as kinds(k)
)
"""
FILL_EVENTS = """
insert into event_members
select date '2010-01-01', id(i), date '2010-01-01', id(i // 9 * 9), id(i // 9), date '2010-01-01', 1
from range($all) as numbers(i)
"""
# From the key to the frame after the one that holds the next candidate, and to the page saying that it is saved.
STOPWATCH = """() => {
    window.times = {next: [], saved: []};
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    const [pane, notice] = ["#candidate", "#notice"].map((name) => document.querySelector(name));
    const lap = (name) => times[name].push(performance.now() - pressed);
    new MutationObserver(() => pane.firstChild && requestAnimationFrame(() => setTimeout(lap, 0, "next")))
        .observe(pane, {childList: true});
    new MutationObserver(() => notice.textContent.includes("“") && lap("saved")).observe(notice, {childList: true});
}"""


def fill(store):
    bodies = [story("fox", event, words=600).text for event in range(1000)]
    with store.writing() as session:
        session.connection.execute("create macro id(i) as left(sha256(i::varchar), 16)")
        session.connection.execute(FILL_PROPOSALS, {"all": ARTICLES})
        session.connection.execute(FILL_EVENTS, {"all": ARTICLES})
    for start in range(0, ARTICLES, 20_000):
        with store.writing() as session:
            session.connection.execute(FILL_ARTICLES, {"start": start, "bodies": bodies})


def keep_landing(data_dir):
    store = new_store(data_dir)
    for start in count(0, 300):
        land(store, [story("nyt", event) for event in range(start, start + 300)])


def measure(page, label):
    page.wait_for_load_state("networkidle")
    page.evaluate("times.next = []; times.saved = []")
    for number in range(DECISIONS):
        time.sleep(1)
        page.keyboard.press("ar"[number % 2])
        page.locator("#notice", has_text="“").wait_for()
    for name, times in page.evaluate("times").items():
        print(f"{label}, {name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms of {len(times)}")


def main(folder):
    product = Product(folder)
    if not product.data_dir.exists():
        fill(new_store(product.data_dir))
    with serving(product) as address, chromium() as browser, visiting(browser, address, "Benchmark") as page:
        page.evaluate(STOPWATCH)
        measure(page, "alone")
        landing = get_context("spawn").Process(target=keep_landing, args=[product.data_dir], daemon=True)
        landing.start()
        measure(page, "while landing")
        landing.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
