"""`polarize cache`: what is kept of earlier work."""

from polarize.storage import cache
from polarize.storage.cache_contents import CacheContents


def look_at_cache(clear: bool = False) -> CacheContents:
    cache.limit()  # a bad one is refused before anything is removed
    cleared = len(cache.entries()) if clear else 0
    if clear:
        cache.clear()
    return CacheContents(cache.entries(), cleared)
