echo "$(find /notes -type f | wc -l) notes"
