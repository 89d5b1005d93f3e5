def test_the_choice_of_significant_predictors_follows_the_students_own_t(drawn, marks):
    problems = drawn("software-output", 4, form="excel")
    problem = next(each for each in problems if each.values["t_p_b1"] > 0.05)
    also = [letter for letter, j in (("B", 2), ("C", 3)) if problem.values[f"t_p_b{j}"] < 0.05]
    typed = marks(problem, t_b1="7.77", significant=", ".join(["A", *also]))
    assert typed == {"t_b1": "wrong", "significant": "follow_through"}


def test_overlooking_a_negative_t_is_named(drawn, marks):
    def significant(problem, sign):
        values = problem.values
        return [j for j in (1, 2, 3) if values[f"t_p_b{j}"] < 0.05 and sign * values[f"b{j}"] > 0]

    problem = next(each for each in drawn("software-output", 12, form="excel") if significant(each, -1))
    typed = ", ".join("ABC"[j - 1] for j in significant(problem, 1)) or "none"
    assert marks(problem, significant=typed) == {"significant": "signed-t-compared"}
