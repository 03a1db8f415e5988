"""The WSGI application."""

import re

from flask import Flask
from flask_cors import CORS
from werkzeug.middleware.proxy_fix import ProxyFix

from handhold import limits
from handhold.api.plumbing import errors, rate_limit, request_log
from handhold.api.plumbing.context import Service
from handhold.api.plumbing.replies import as_text_if_wanted
from handhold.api.resources import BLUEPRINTS
from handhold.api.site import integrations, page
from handhold.api.spec import docs
from handhold.settings import Settings
from handhold.store.database import Database
from handhold.store.watcher import Watcher

_EXPOSED_HEADERS = ["Content-Disposition", "ETag", "Idempotent-Replayed", "Location", "Retry-After", "X-Request-Id"]


def create_app(settings: Settings | None = None, database: Database | None = None) -> Flask:
    """By default, as the environment sets it up. The database must already be migrated."""
    settings = settings or Settings.from_environment()
    app = Flask("handhold", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.BODY_BYTES
    # A redirect would turn a POST into a GET in many clients, so a stray slash is simply taken or refused.
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    database = database or Database(settings.database_url, is_serving=True)
    app.extensions["handhold"] = Service(settings, database, Watcher(database))

    request_log.register(app, settings.admin_token)
    errors.register(app)
    app.after_request(as_text_if_wanted)
    for blueprint in (*BLUEPRINTS, docs.blueprint, page.blueprint, integrations.blueprint):
        app.register_blueprint(blueprint)
    if settings.rate_limit:
        rate_limit.register(app, settings.rate_limit)
    CORS(
        app,
        # Left as text, the brackets of an IPv6 address would be read as a pattern.
        origins=["*" if each == "*" else re.compile(rf"{re.escape(each)}\Z", re.I) for each in settings.cors_origins],
        send_wildcard=True,
        always_send=False,
        expose_headers=_EXPOSED_HEADERS,
        allow_private_network=True,
        max_age=7200,
    )
    if proxies := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1)  # type: ignore[method-assign]
    return app
