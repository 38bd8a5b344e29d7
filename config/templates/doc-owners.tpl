# Binds code to the doc that describes it: a change to the code then has to change the doc too.
# Each line holds a glob, a space, and the doc's path or URL.
#
# src/api/**     docs/api.md
# db/schema.sql  docs/data-model.md#tables
