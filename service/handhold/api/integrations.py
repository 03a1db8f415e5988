"""."""

from flask import Blueprint

blueprint = Blueprint("integrations", __name__)
