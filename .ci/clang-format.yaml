BasedOnStyle: Google
ColumnLimit: 100
SortIncludes: Never
DerivePointerAlignment: false
