"""New codes for tables. Any code that a table already has still opens it."""

import re
import secrets

CODE_LENGTH = 4
# With no vowels, none is taken for a digit.
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
# A reader puts the vowels back, and reads by sound, so FCKK, PHQR and FXXX are all one word.
_SOUNDS = str.maketrans("CQXZ", "KKKS")
# English oaths, slurs and the like, without their vowels. Each may be part of a longer code.
_RUDE = re.compile(
    # Oaths.
    "[FV]K|FF|FS|MF|STF|TF[KH]|WT[FH]|GTF|FML|SHT|SHK|KRP|DMN|BSTR|BSTD|BT[KS]H|BKH|BGR|BLK|SKR?W"
    "|PS|TRD|FRT|PP|DSH|DKH|TWT|TSR|PRK|WNK|SKS|SK[DR]|KNT|SHL|HLL|LMF"
    # Sex, and the body.
    "|DK|KK|DNG|PNS|PRN|PKR|TT|BB|BT[SHP]|BLS|BLL|NTS|NPL|VGN|VLV|KLT|NLS|RKT|RS[HL]|KNB|BNR|SHG"
    "|KM|JS|SPNK|SPRM|SMN|DLD|BJ|BLW|HJ|HRN|RGS|RGY|MLF|BDSM|SLT|SLG|WHR|HKR|SKNK|PMP|NKD|RP|PD|MLST"
    "|SMT|SDM|SKT|PBS|JGS|VGR|FLKH|FLT|NKST|HNT|PTHK"
    # Slurs, hate and harm.
    "|NG|N[KJ]R|FG|KHNK|GK|SPK|SPS|WG|WP|JP|PK|KN|HM|LS?B|TRN|RTR?D|GPS|SS|NS|HH|HTLR|KLN|KLL|KYS"
    "|DRK|JGB|RGHD|HNK"
)


def is_rude(code: str) -> bool:
    # X stands for a K, for KS, or for letters that are too rude to write.
    if "XX" in code:
        return True
    spellings = {code, code.replace("PH", "F"), code.replace("X", "KS"), code.replace("V", "")}
    sounds = [spelling.translate(_SOUNDS) for spelling in spellings]
    return any(_RUDE.search(s) or _RUDE.search(re.sub(r"(.)\1+", r"\1", s)) for s in sounds)


def new_code() -> str:
    while is_rude(code := "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))):
        pass
    return code
