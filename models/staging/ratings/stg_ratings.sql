select
    folder_key,
    file,
    line,
    item,
    criterion,
    rater,
    grade
from {{ source('datasets', 'ratings') }}
