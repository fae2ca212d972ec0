"""Odds for anyone who can reach the server. They are no part of a campaign, so they need no secret."""

from fastapi import APIRouter

router = APIRouter(tags=["odds"])
