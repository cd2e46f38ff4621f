"""The names that `leitlab.engine` offers."""

from leitlab.engine import trees
from leitlab.engine.arrays import DataError
from leitlab.engine.bootstrap import bootstrap_interval
from leitlab.engine.class_weights import compute_class_weight
from leitlab.engine.counts import confusion_matrix
from leitlab.engine.cross_validation import cross_val_score
from leitlab.engine.curves import (
    average_precision_score,
    best_threshold,
    precision_recall_curve,
    roc_auc_score,
    roc_curve,
)
from leitlab.engine.datasets import DATASET_NAMES, Dataset, load_dataset
from leitlab.engine.importance import permutation_importance
from leitlab.engine.logistic import fit_logistic
from leitlab.engine.made_up_rows import smote
from leitlab.engine.metrics import (
    UndefinedMetricWarning,
    accuracy_score,
    balanced_accuracy_score,
    f1_score,
    false_positive_rate,
    fbeta_score,
    matthews_corrcoef,
    mean_absolute_error,
    mean_squared_error,
    negative_predictive_value,
    precision_score,
    r2_score,
    recall_score,
    specificity_score,
    sum_squared_error,
)
from leitlab.engine.probabilities import brier_score_loss, calibration_curve, log_loss
from leitlab.engine.report import classification_report
from leitlab.engine.sampling import (
    folds,
    make_classes,
    oversample,
    stratified_folds,
    train_test_split,
    undersample,
)
from leitlab.engine.trees import *  # noqa: F403
from leitlab.engine.working import (
    chi_square_working,
    entropy_working,
    gini_working,
    variance_working,
)

__all__ = [
    "DATASET_NAMES",
    "DataError",
    "Dataset",
    "UndefinedMetricWarning",
    "accuracy_score",
    "average_precision_score",
    "balanced_accuracy_score",
    "best_threshold",
    "bootstrap_interval",
    "brier_score_loss",
    "calibration_curve",
    "chi_square_working",
    "classification_report",
    "compute_class_weight",
    "confusion_matrix",
    "cross_val_score",
    "entropy_working",
    "f1_score",
    "false_positive_rate",
    "fbeta_score",
    "fit_logistic",
    "folds",
    "gini_working",
    "load_dataset",
    "log_loss",
    "make_classes",
    "matthews_corrcoef",
    "mean_absolute_error",
    "mean_squared_error",
    "negative_predictive_value",
    "oversample",
    "permutation_importance",
    "precision_recall_curve",
    "precision_score",
    "r2_score",
    "recall_score",
    "roc_auc_score",
    "roc_curve",
    "smote",
    "specificity_score",
    "stratified_folds",
    "sum_squared_error",
    "train_test_split",
    "undersample",
    "variance_working",
]
__all__ += trees.__all__
