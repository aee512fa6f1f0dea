"""The real HTTP service on a free loopback port, for the tests of the server and of its page."""

import threading
from contextlib import contextmanager

from groundcritic import Critic
from groundcritic.server import http
from groundcritic.server.admission import Admission
from groundcritic.server.service import Service


def serving(critic=None, **limits):
    return running(http.make_app(Service(critic or Critic()), Admission(**limits)))


@contextmanager
def running(app):
    server = http.make_server(app)
    with http.listen("127.0.0.1", 0, None) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
