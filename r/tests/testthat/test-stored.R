test_that("every stored case has its stored bits", {
  for (case in every_case()) {
    expect_identical(without_notes(case$replay()), case$expected, label = case$name)
  }
})
