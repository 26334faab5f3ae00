"""Scripted people at the labelling screens, with the server in this process."""

import html

from shieldmart.cli.server import create_app
from shieldmart.store.workspace import WorkspacePaths
from tests.support.pages import found, words


class Person:
    def __init__(self, app, name):
        self.client = app.test_client()
        assert self.client.post("/label/name", data={"labeler": name}).status_code == 303

    def open(self, url):
        return self._show(self.client.get(html.unescape(url), follow_redirects=True))

    def send(self, **form):
        """Submits the screen's form."""
        (action,) = found('<form class="choices" method="post" action="(.*?)"', self.page)
        return self._show(self.client.post(html.unescape(action), data=form, follow_redirects=True))

    def _show(self, response):
        self.status, self.page, self.url = response.status_code, response.text, response.request.full_path
        return self

    @property
    def words(self):
        return words(self.page.partition("<main>")[2])

    @property
    def item(self):
        return next(map(html.unescape, found('id="item">(.*?)<', self.page)), None)

    def links(self, text):
        return found(f'<a href="([^"]*)"[^>]*>{text}', self.page)


def people(home, *names, **options):
    app = create_app(WorkspacePaths(home.root), **options)
    return [Person(app, name) for name in names]
