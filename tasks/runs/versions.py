"""Lists the versions that a run records, so that its results can be traced."""

from importlib.metadata import version

from triptych.tasks.alignment.method import aligner_version
from triptych.tasks.filtering.political import model_version
from triptych.tasks.ingestion.processor import ArticleProcessor, extractor_version


def versions(processor: ArticleProcessor) -> dict[str, str]:
    """Return the versions of Triptych, its models and the libraries that shape its results."""
    return {
        **{package: version(package) for package in ("triptych", "selectolax", "trafilatura", "sentencex", "duckdb")},
        "extractor": extractor_version(),
        "politics_model": model_version(processor.politics_model),
        "aligner": aligner_version(),
    }
