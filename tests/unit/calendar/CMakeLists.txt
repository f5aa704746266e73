thence_test(calendar thence_calendar)
