select
    folder_key,
    file,
    line,
    item,
    criterion,
    rater,
    grade,
    position
from {{ source('datasets', 'ratings') }}
