from datetime import date

import pytest

from support.curation import approve_stories, fill, members_for, reject
from support.news import story, triplet
from support.product import Product
from support.warehouse import new_store
from triptych.warehouse.curation.descriptions import Description, MainEntity, describe
from triptych.warehouse.publishing import publish


class Study:
    """Four events: Ada approved two, Ben rejected one, and one is pending. No test changes it."""

    def __init__(self, folder):
        self.triptych = Product(folder)
        self.store = new_store(self.triptych.data_dir)
        fox, nyt, hpo = triplet(0)
        self.first = [fox.but(title='=SUM(A1) “Señor” votes, "twice"'), nyt, story("hpo", 0, date(2019, 3, 22))]
        fox, nyt, hpo = triplet(10)
        self.second = [
            fox.but(text=f"{fox.text}\nEnd the Death Tax."),
            nyt.but(text=f"{nyt.text}\nAn estate tax."),
            hpo,
        ]
        self.rejected, self.pending = triplet(20), triplet(30)
        self.strays = [story("fox", 60, words=50), story("nyt", 60)]
        fill(self.store, [*self.first, *self.second, *self.rejected, *self.pending, *self.strays])
        first, second = (approve_stories(self.store, each) for each in (self.first, self.second))
        rejected = members_for(self.store, self.rejected)
        entities = [MainEntity("Maren Voss", first, "liberal"), MainEntity("Dale Okafor", first[:1], "conservative")]
        with self.store.writing() as session:
            reject(session, rejected, "Ben")
            describe(session, first.candidate_id, Description("The budget passes", entities), "Ada")
            describe(session, second.candidate_id, Description(nyt.title), "Ada")
        publish(self.store)


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    return Study(tmp_path_factory.mktemp("study"))
