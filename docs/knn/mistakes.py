from knn import fit_knn, precision, recall

from mlcheck.lesson import mistake


@mistake(fit_knn)
def knn_prefers_the_lower_x(train, k=3):
    """Two rows can be equally close. Which one votes?"""
    return fit_knn(sorted(train), k)


@mistake(precision)
def precision_is_recall(model, rows):
    """Does your model ever raise a false alarm?"""
    return recall(model, rows)


@mistake(recall)
def recall_is_precision(model, rows):
    """Does your model ever miss a 1?"""
    return precision(model, rows)
