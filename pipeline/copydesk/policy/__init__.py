"""The validated policy. Each section's keys live in a module of their own."""

from pydantic import Field

from copydesk.core.result import Engine
from copydesk.policy.articles import ArticlesPolicy
from copydesk.policy.checks import ChecksPolicy
from copydesk.policy.facts import FactsPolicy
from copydesk.policy.images import ImagesPolicy
from copydesk.policy.judge import JudgePolicy
from copydesk.policy.loop import LoopPolicy
from copydesk.policy.models import ModelsPolicy, Prices, Providers, RoleModels
from copydesk.policy.nightly import NightlyPolicy
from copydesk.policy.section import Section, added_later
from copydesk.policy.tells import TellsPolicy
from copydesk.policy.word import WordPolicy


class Policy(Section):
    """What a publication asks of its articles. Every key has a default."""

    engine: Engine = "rules"
    providers: Providers = Field(default_factory=dict, validate_default=True)
    models: RoleModels = Field(default_factory=ModelsPolicy)
    prices: Prices = Field(default_factory=dict, validate_default=True)
    tells: TellsPolicy = Field(default_factory=TellsPolicy)
    facts: FactsPolicy = Field(default_factory=FactsPolicy)
    images: ImagesPolicy = Field(default_factory=ImagesPolicy)
    judge: JudgePolicy = Field(default_factory=JudgePolicy)
    checks: ChecksPolicy = Field(default_factory=ChecksPolicy)
    loop: LoopPolicy = Field(default_factory=LoopPolicy)
    articles: ArticlesPolicy = added_later(ArticlesPolicy())
    word: WordPolicy = added_later(WordPolicy())
    nightly: NightlyPolicy = Field(default_factory=NightlyPolicy)
