"""Other libraries' models, each ready for a raw table and held to one thread."""

from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier


def on_numbers(model):
    """Put one-hot categories and filled, scaled numbers in front of a model."""
    columns = make_column_transformer(
        (
            make_pipeline(SimpleImputer(strategy="median"), StandardScaler()),
            make_column_selector(dtype_include="number"),
        ),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    return make_pipeline(columns, model)


def _as_categories(table):
    text = table.select_dtypes(exclude="number").columns
    table = table.astype(dict.fromkeys(text, "category"))
    return table.set_axis([f"c{place}" for place in range(table.shape[1])], axis=1)


def lightgbm(regress=False):
    from lightgbm import LGBMClassifier, LGBMRegressor

    model = (LGBMRegressor if regress else LGBMClassifier)(n_jobs=1, verbose=-1, random_state=0)
    return make_pipeline(FunctionTransformer(_as_categories), model)


def ebm():
    from interpret.glassbox import ExplainableBoostingClassifier

    # The default of 14 bags takes hours for the suite on one core.
    return ExplainableBoostingClassifier(outer_bags=2, n_jobs=1, random_state=0)


def figs(splits):
    from imodels import FIGSClassifier

    return on_numbers(FIGSClassifier(max_rules=splits, random_state=0))


def rulefit():
    from imodels import RuleFitClassifier

    return on_numbers(OneVsRestClassifier(RuleFitClassifier(random_state=0)))


PEERS = {
    "LightGBM": lightgbm,
    "logistic": lambda: on_numbers(LogisticRegression(max_iter=2000)),
    "tree 32": lambda: on_numbers(DecisionTreeClassifier(max_leaf_nodes=33, random_state=0)),
    "FIGS 32": lambda: figs(32),
    "FIGS 12": lambda: figs(12),
    "RuleFit": rulefit,
    "EBM": ebm,
}
